#include "daemon/games/series_host.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "engine/core/random.h"

namespace brett::daemon {
namespace {

constexpr int kMaxRounds = 1000;
constexpr size_t kBytesPerRound = 1500;

// Makes the rules those under which a score is a plain count of pieces.
absl::Status PlayForTheCount(const GameInfo& game, Options& options) {
  if (!game.counting_options) {
    return InvalidField("series.scoring", absl::StrCat(game.name, " is scored by wins only"));
  }
  for (const auto& [name, value] : *game.counting_options) {
    if (!absl::EqualsIgnoreCase(options.emplace(name, value).first->second, value)) {
      return InvalidField("series.rules",
                          absl::StrCat("a series by count needs ", name, "=", value));
    }
  }
  return absl::OkStatus();
}

// Totals are kept by participant, so each needs a name of their own.
absl::Status NameParticipants(std::vector<Seat>& seats) {
  for (size_t i = 0; i < seats.size(); ++i) {
    if (seats[i].participant.empty()) seats[i].participant = absl::StrCat("player ", i + 1);
  }
  for (const Seat& seat : seats) {
    if (std::ranges::count(seats, seat.participant, &Seat::participant) > 1) {
      return InvalidField("series.seats", Quote(seat.participant) + " has two seats");
    }
  }
  return absl::OkStatus();
}

// Each round, everyone moves on to the next colour.
NewGame NextRound(const SeriesRecord& series) {
  const size_t round = series.games.size();
  NewGame game = {.position = series.start,
                  .seats = series.seats,
                  .has_physical_die = series.has_physical_die,
                  .series = series.name};
  for (size_t i = 0; i < series.seats.size(); ++i) {
    game.seats[(i + round) % series.seats.size()].participant = series.seats[i].participant;
  }
  if (series.seed) game.seed = Random(*series.seed, round).Next();
  return game;
}

}  // namespace

absl::StatusOr<HostedSeries> SeriesHost::Create(const NewSeries& request) {
  if (request.round_count < 1 || request.round_count > kMaxRounds) {
    return InvalidField("series.round_count", absl::StrCat("must be from 1 to ", kMaxRounds));
  }
  BRETT_ASSIGN_OR_RETURN(const Playthrough game,
                         Playthrough::Begin(registry_, request.game.position));
  const GameInfo& info = game.type().Info();
  SeriesRecord series = {
      .start = game.position(),
      .round_count = request.round_count,
      .is_by_count = request.is_by_count.value_or(info.counting_options.has_value()),
      .seed = request.game.seed,
      .has_physical_die = request.game.has_physical_die};
  BRETT_RETURN_IF_ERROR(Christen(series, SeriesRecord::kNamePrefix, request.game.request_id));
  if (series.is_by_count) BRETT_RETURN_IF_ERROR(PlayForTheCount(info, series.start.options));
  BRETT_ASSIGN_OR_RETURN(series.seats, ArrangeSeats(game, request.game.seats));
  BRETT_RETURN_IF_ERROR(NameParticipants(series.seats));
  BRETT_ASSIGN_OR_RETURN(series, shelf_.Create(std::move(series)));
  return Load(std::move(series));
}

absl::StatusOr<HostedSeries> SeriesHost::Load(SeriesRecord record) {
  HostedSeries series = {.totals = std::vector<double>(record.seats.size())};
  int finished_count = 0;
  for (const std::string& name : record.games) {
    BRETT_ASSIGN_OR_RETURN(const HostedGame game, games_.Get(name));
    const std::optional<Outcome> outcome = game.playthrough.state().Result();
    for (size_t i = 0; outcome && i < record.seats.size(); ++i) {
      const Outcome::Result& result =
          outcome->results[(i + series.rounds.size()) % record.seats.size()];
      series.totals[i] += record.is_by_count ? *result.score : result.share;
    }
    finished_count += outcome ? 1 : 0;
    series.rounds.push_back({name, game.record.seats, outcome});
  }
  for (size_t i = 0; finished_count == record.round_count && i < record.seats.size(); ++i) {
    // Thirds of a win need not add up exactly.
    if (series.totals[i] > std::ranges::max(series.totals) - 1e-6) {
      series.winners.push_back(record.seats[i].participant);
    }
  }
  series.record = std::move(record);
  return series;
}

absl::StatusOr<HostedSeries> SeriesHost::Get(const std::string& name) {
  BRETT_ASSIGN_OR_RETURN(SeriesRecord record, FindRecord(shelf_, name));
  return Load(std::move(record));
}

absl::StatusOr<Page<HostedSeries>> SeriesHost::List(int page_size, const std::string& page_token) {
  return ListRecords<HostedSeries>(
      shelf_, page_size, page_token,
      [](const SeriesRecord& series) {
        return BytesOf(series.start) + kBytesPerRound * series.games.size();
      },
      [this](SeriesRecord series) { return Load(std::move(series)); });
}

absl::Status SeriesHost::Delete(const std::string& name, const std::string& etag) {
  BRETT_ASSIGN_OR_RETURN(
      const SeriesRecord series,
      DeleteRecord(shelf_, {name, etag}, [](const SeriesRecord&) { return absl::OkStatus(); }));
  for (const std::string& game : series.games) games_.DeleteRound(game).IgnoreError();
  return absl::OkStatus();
}

absl::Status SeriesHost::CheckRoundIsDue(const SeriesRecord& series) {
  if (series.games.empty()) return absl::OkStatus();
  BRETT_ASSIGN_OR_RETURN(const HostedGame latest, games_.Get(series.games.back()));
  if (!latest.playthrough.state().Result()) {
    return WrongMoment("ROUND_UNFINISHED", absl::StrCat("round ", series.games.size(), ", ",
                                                        latest.record.name, ", is not over"));
  }
  if (std::ssize(series.games) < series.round_count) return absl::OkStatus();
  return WrongMoment("SERIES_OVER", absl::StrCat("all ", series.round_count, " rounds are played"));
}

absl::StatusOr<HostedGame> SeriesHost::StartRound(const Change& change) {
  while (true) {
    BRETT_ASSIGN_OR_RETURN(SeriesRecord series, FindRecord(shelf_, change.name));
    BRETT_ASSIGN_OR_RETURN(const bool is_repeat, IsRepeat(series, change));
    if (is_repeat) return games_.Get(series.games.back());
    BRETT_RETURN_IF_ERROR(CheckRoundIsDue(series));

    BRETT_ASSIGN_OR_RETURN(HostedGame game, games_.Create(NextRound(series)));
    series.games.push_back(game.record.name);
    const int64_t old_version = Stamp(series, change);
    const absl::Status stored = shelf_.Replace(series, old_version);
    if (stored.ok()) return game;
    games_.DeleteRound(game.record.name).IgnoreError();  // Another caller came first.
    if (!absl::IsAborted(stored)) return stored;
  }
}

}  // namespace brett::daemon
