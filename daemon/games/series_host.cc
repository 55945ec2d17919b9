#include "daemon/games/series_host.h"

#include <algorithm>
#include <utility>

#include "absl/strings/match.h"
#include "daemon/store/store_errors.h"
#include "engine/support/random.h"

namespace brett::daemon {
namespace {

constexpr int kMaxRounds = 1000;
constexpr size_t kBytesPerRound = 1700;

// Makes a score a plain count of pieces, unless the rules say otherwise.
absl::Status PlayForTheCount(const GameInfo& game, Options& options) {
  if (!game.counting_options) {
    return InvalidField("series.scoring", absl::StrCat(game.name, " is scored by wins only"));
  }
  options.insert(game.counting_options->begin(), game.counting_options->end());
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
NewGame NextRound(const SeriesRecord& series, const Quota& quota) {
  const size_t round = series.games.size();
  NewGame game = {.position = series.start,
                  .seats = series.seats,
                  .labels = series.labels,
                  .time_control = series.time_control,
                  .has_physical_die = series.physical_die,
                  .series = series.name,
                  .caller = {series.owner, quota}};
  for (size_t i = 0; i < series.seats.size(); ++i) {
    const size_t place = (i + round) % series.seats.size();
    game.seats[place] = series.seats[i];
    game.seats[place].colour = series.seats[place].colour;
  }
  if (series.seed) game.seed = Random(*series.seed, round).Next();
  return game;
}

// Gives the next round the names by which the last was shared. A seat's latest request goes with
// its name, so that a late retry cannot act in the new round.
void PassNamesOn(GameRecord& last, GameRecord& next) {
  next.shared_name = std::exchange(last.shared_name, "");
  last.has_sequel = false;
  ++last.version;
  for (Seat& seat : next.seats) {
    const auto before = std::ranges::find(last.seats, seat.participant, &Seat::participant);
    if (before != last.seats.end()) seat.seat_name = std::exchange(before->seat_name, "");
    const auto request =
        std::find_if(last.recent_request_ids.rbegin(), last.recent_request_ids.rend(),
                     [&](const std::string& id) { return IsRequestOfSeat(id, seat.seat_name); });
    if (request != last.recent_request_ids.rend()) next.recent_request_ids.push_back(*request);
  }
}

}  // namespace

absl::StatusOr<HostedSeries> SeriesHost::Create(const NewSeries& request) {
  if (request.round_count < 1 || request.round_count > kMaxRounds) {
    return InvalidField("series.round_count", absl::StrCat("must be from 1 to ", kMaxRounds));
  }
  BRETT_ASSIGN_OR_RETURN(const Playthrough game,
                         Playthrough::Begin(registry_, request.game.position));
  const GameInfo& info = game.type().Info();
  BRETT_ASSIGN_OR_RETURN(Record common, NewRecord(request.game, game, SeriesRecord::kKind,
                                                  SeriesRecord::kNamePrefix, games_.Now()));
  SeriesRecord series = {std::move(common), game.position(), request.round_count};
  series.by_count = request.is_by_count.value_or(info.counting_options.has_value());
  series.seed = request.game.seed;
  series.physical_die = request.game.has_physical_die;
  series.time_control = request.game.time_control;
  if (series.by_count) BRETT_RETURN_IF_ERROR(PlayForTheCount(info, series.start.options));
  BRETT_RETURN_IF_ERROR(NameParticipants(series.seats));
  BRETT_ASSIGN_OR_RETURN(series, AddRecord(store_, std::move(series), request.game.caller.quota));
  return Load(std::move(series));
}

// A damaged round may have been deleted, and its id taken by any other game.
absl::StatusOr<HostedGame> SeriesHost::GetRound(const SeriesRecord& series,
                                                const std::string& name) {
  absl::StatusOr<HostedGame> game = games_.Get(name, series.owner);
  if (game.ok() ? game->record.series == series.name : !absl::IsNotFound(game.status()))
    return game;
  // Or the whole series has just gone.
  BRETT_ASSIGN_OR_RETURN(const std::optional<Row> row, store_.FindBySerial(series.serial));
  if (!row) return RecordNotFound(SeriesRecord::kKind, series.name);
  return StoreDamaged(absl::StrCat(series.name, " has lost its round ", name));
}

absl::StatusOr<HostedSeries> SeriesHost::Load(SeriesRecord record) {
  HostedSeries series = {.totals = std::vector<double>(record.seats.size())};
  int finished_count = 0;
  for (const std::string& name : record.games) {
    BRETT_ASSIGN_OR_RETURN(const HostedGame game, GetRound(record, name));
    const std::optional<Outcome> outcome = game.playthrough.Result();
    if (game.record.seats.size() != record.seats.size() ||
        (record.by_count && outcome && !outcome->results[0].score)) {
      return StoreDamaged(absl::StrCat(record.name, " contradicts its round ", name));
    }
    for (size_t i = 0; outcome && i < record.seats.size(); ++i) {
      const Outcome::Result& result =
          outcome->results[(i + series.rounds.size()) % record.seats.size()];
      series.totals[i] += record.by_count ? *result.score : result.share;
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

absl::StatusOr<HostedSeries> SeriesHost::Get(const std::string& name, const std::string& owner) {
  BRETT_ASSIGN_OR_RETURN(SeriesRecord record, FindRecord<SeriesRecord>(store_, name, owner));
  return Load(std::move(record));
}

absl::StatusOr<Page<HostedSeries>> SeriesHost::List(const PageRequest& page) {
  return ListRecords<HostedSeries, SeriesRecord>(
      store_, page, TagsOf(SeriesRecord{}),
      [](const SeriesRecord& series) { return kBytesPerRound * series.games.size(); },
      [this](SeriesRecord series) { return Load(std::move(series)); });
}

absl::Status SeriesHost::Delete(const Change& change,
                                const std::function<bool(const GameRecord&)>& may_go) {
  while (true) {
    auto found = FindRecord<SeriesRecord>(store_, change.name, change.owner);
    if (absl::IsDataLoss(found.status()))
      return DeleteDamaged<SeriesRecord>(store_, change, found.status());
    BRETT_ASSIGN_OR_RETURN(const SeriesRecord series, std::move(found));
    BRETT_RETURN_IF_ERROR(IsRepeat(series, change).status());
    std::vector<Row> rows;
    for (const std::string& name : series.games) {
      BRETT_ASSIGN_OR_RETURN(const std::optional<Row> row, store_.FindByName(series.owner, name));
      if (!row) continue;
      // A damaged round goes too. If it went before, another game may have its name by now.
      const absl::StatusOr<GameRecord> round = RecordFrom<GameRecord>(*row);
      if (round.ok() && round->series != series.name) continue;
      if (may_go && !(round.ok() && may_go(*round))) return round.status();
      rows.push_back(round.ok() ? RowOf(*round) : *row);
    }
    rows.push_back(RowOf(series));

    const absl::Status deleted =
        store_.Write([&](Transaction& transaction) { return transaction.Delete(rows); });
    if (absl::IsAborted(deleted)) continue;
    BRETT_RETURN_IF_ERROR(deleted);
    for (const Row& row : rows) games_.TellDeleted(row.serial);
    return absl::OkStatus();
  }
}

absl::StatusOr<std::optional<GameRecord>> SeriesHost::RoundToFollow(const SeriesRecord& series) {
  if (series.games.empty()) return std::nullopt;
  BRETT_ASSIGN_OR_RETURN(HostedGame latest, GetRound(series, series.games.back()));
  if (latest.record.turn) {
    return WrongMoment("ROUND_UNFINISHED", absl::StrCat("round ", series.games.size(), ", ",
                                                        latest.record.name, ", is not over"));
  }
  if (std::ssize(series.games) < series.round_count) return std::move(latest.record);
  return WrongMoment("SERIES_OVER", absl::StrCat("all ", series.round_count, " rounds are played"));
}

absl::StatusOr<HostedGame> SeriesHost::StartRound(const Change& change, const Quota& quota) {
  while (true) {
    BRETT_ASSIGN_OR_RETURN(SeriesRecord series,
                           FindRecord<SeriesRecord>(store_, change.name, change.owner));
    BRETT_ASSIGN_OR_RETURN(const bool is_repeat, IsRepeat(series, change));
    if (is_repeat && !series.games.empty()) {
      BRETT_ASSIGN_OR_RETURN(HostedGame latest, GetRound(series, series.games.back()));
      return games_.Load(std::move(latest.record), History::kWhole);
    }
    BRETT_ASSIGN_OR_RETURN(std::optional<GameRecord> last, RoundToFollow(series));

    BRETT_ASSIGN_OR_RETURN(HostedGame game,
                           SetUpGame(registry_, NextRound(series, quota), games_.Now()));
    series.games.push_back(game.record.name);
    game.record.round_number = static_cast<int>(series.games.size());
    game.record.round_count = series.round_count;
    game.record.has_sequel = game.record.round_number < series.round_count;
    Stamp(series, change, games_.Now());
    const Tags last_tags = last ? TagsOf(*last) : Tags();
    if (last) PassNamesOn(*last, game.record);
    const Row series_row = RowOf(series);
    const Row game_row = RowOf(game.record);
    const absl::Status stored = store_.Write([&](Transaction& transaction) -> absl::Status {
      // In the order in which Delete takes them, so that the two cannot deadlock.
      if (last) BRETT_RETURN_IF_ERROR(transaction.Update(RowOf(*last), last_tags));
      BRETT_RETURN_IF_ERROR(transaction.Update(series_row, series_row.tags));
      BRETT_ASSIGN_OR_RETURN(game.record.serial, transaction.Insert(game_row, quota.game_count));
      return absl::OkStatus();
    });
    if (absl::IsAborted(stored)) continue;
    BRETT_RETURN_IF_ERROR(stored);
    if (last) games_.TellStored(*last);
    games_.TellStored(game.record);
    return game;
  }
}

absl::StatusOr<HostedGame> SeriesHost::Share(const Change& change, const std::string& colour,
                                             bool is_shared) {
  if (absl::StartsWith(change.name, SeriesRecord::kNamePrefix))
    return ShareLatestRound(change, colour, is_shared);
  BRETT_ASSIGN_OR_RETURN(HostedGame game, games_.Share(change, colour, is_shared));
  if (is_shared || game.record.series.empty()) return game;
  const Seat* const seat =
      colour.empty()
          ? nullptr
          : &game.record.seats[SeatOf(game.playthrough, *game.playthrough.FindColour(colour))];
  // A round may outlive its series.
  const absl::Status revoked = RevokeInLatestRound(game.record, seat);
  if (!absl::IsNotFound(revoked)) BRETT_RETURN_IF_ERROR(revoked);
  return game;
}

absl::StatusOr<HostedGame> SeriesHost::ShareLatestRound(const Change& change,
                                                        const std::string& colour, bool is_shared) {
  for (Change round = change;;) {
    BRETT_ASSIGN_OR_RETURN(const SeriesRecord series,
                           FindRecord<SeriesRecord>(store_, change.name, change.owner));
    if (series.games.empty()) return WrongMoment("NO_ROUND", "call StartRound first");
    const bool is_retry_in_vain =
        std::exchange(round.name, series.games.back()) == series.games.back();
    BRETT_ASSIGN_OR_RETURN(HostedGame game, Share(round, colour, is_shared));
    // If the next round came first, the name would never pass on.
    const GameRecord& shared = game.record;
    const bool is_overtaken = !shared.has_sequel && shared.round_number < shared.round_count;
    if (!is_shared || !is_overtaken || is_retry_in_vain) return game;
  }
}

// It looks again afterwards, since yet another round may have taken the name meanwhile.
absl::Status SeriesHost::RevokeInLatestRound(const GameRecord& round, const Seat* seat) {
  for (std::string done = round.name;;) {
    BRETT_ASSIGN_OR_RETURN(const SeriesRecord series,
                           FindRecord<SeriesRecord>(store_, round.series, round.owner));
    if (std::ranges::count(series.games, round.name) == 0 || series.games.back() == done)
      return absl::OkStatus();
    done = series.games.back();
    BRETT_ASSIGN_OR_RETURN(const HostedGame latest, GetRound(series, done));
    std::string colour;
    for (const Seat& each : latest.record.seats) {
      if (seat != nullptr && each.participant == seat->participant) colour = each.colour;
    }
    BRETT_RETURN_IF_ERROR(
        games_.Share({.name = done, .owner = round.owner}, colour, /*is_shared=*/false).status());
  }
}

}  // namespace brett::daemon
