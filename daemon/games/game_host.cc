#include "daemon/games/game_host.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "base/status.h"
#include "base/system_random.h"
#include "base/text.h"

namespace brett::daemon {
namespace {

constexpr absl::string_view kNamePrefix = "games/";
constexpr size_t kMaxRequestIdBytes = 128;
constexpr size_t kMaxParticipantBytes = 256;
constexpr size_t kRememberedRequestIds = 256;
constexpr int kDefaultPageSize = 50;
constexpr int kMaxPageSize = 500;
// Keeps a page well below the 4 MiB that a gRPC client accepts by default.
constexpr size_t kMovesPerPage = 100'000;

absl::Status CheckEtag(const GameRecord& game, const std::string& etag) {
  if (etag.empty() || etag == EtagOf(game)) return absl::OkStatus();
  return WithDetail(absl::AbortedError(absl::StrCat("the game has changed since etag ", Quote(etag),
                                                    "; get it again")),
                    {.reason = "STALE_ETAG", .field = "etag"});
}

// One seat for each colour, in turn order.
absl::StatusOr<std::vector<Seat>> ArrangeSeats(const Playthrough& game, std::vector<Seat> given) {
  const std::vector<Colour> colours = game.rules().Colours();
  if (given.size() > colours.size()) {
    return InvalidField("game.seats", absl::StrCat("this game has only ", colours.size()));
  }
  std::ranges::stable_partition(given, [](const Seat& seat) { return !seat.colour.empty(); });
  std::vector<Seat> seats(colours.size());
  for (Seat& seat : given) {
    BRETT_RETURN_IF_ERROR(
        CheckLength("game.seats.participant", seat.participant, kMaxParticipantBytes));
    auto place = std::ranges::find(seats, "", &Seat::colour);
    if (!seat.colour.empty()) {
      BRETT_ASSIGN_OR_RETURN(const Colour colour, game.FindColour(seat.colour));
      place = seats.begin() + (std::ranges::find(colours, colour) - colours.begin());
      if (!place->colour.empty()) {
        return InvalidField("game.seats", absl::StrCat(colour, " has two seats"));
      }
    }
    *place = {std::string(colours[place - seats.begin()]), std::move(seat.participant)};
  }
  for (size_t i = 0; i < seats.size(); ++i) seats[i].colour = std::string(colours[i]);
  return seats;
}

absl::Status WrongMoment(absl::string_view reason, absl::string_view message) {
  return WithDetail(absl::FailedPreconditionError(message), {.reason = std::string(reason)});
}

}  // namespace

std::string EtagOf(const GameRecord& game) { return absl::StrCat(game.serial, ".", game.version); }

absl::StatusOr<HostedGame> GameHost::Load(GameRecord record) const {
  BRETT_ASSIGN_OR_RETURN(Playthrough playthrough, Playthrough::Replay(registry_, record.position));
  return HostedGame{std::move(record), std::move(playthrough)};
}

absl::StatusOr<HostedGame> GameHost::Create(const NewGame& request) {
  BRETT_RETURN_IF_ERROR(CheckLength("request_id", request.request_id, kMaxRequestIdBytes));
  BRETT_ASSIGN_OR_RETURN(const Playthrough game, Playthrough::Replay(registry_, request.position));
  const auto now = std::chrono::system_clock::now();
  GameRecord record = {.name = absl::StrCat(kNamePrefix, RandomId()),
                       .position = game.position(),
                       .create_time = now,
                       .update_time = now,
                       .create_request_id = request.request_id};
  record.dice = {
      .seed = request.seed, .is_physical = request.has_physical_die, .log = game.rolls()};
  const std::optional<RollOff> roll_off = game.rules().OpeningRollOff();
  if (roll_off && record.position.start.empty() && record.position.moves.empty()) {
    record.position.options[roll_off->option] =
        record.dice.HoldRollOff(game.rules().Colours(), roll_off->face_count);
  }
  BRETT_ASSIGN_OR_RETURN(record.seats, ArrangeSeats(game, request.seats));
  BRETT_ASSIGN_OR_RETURN(record, store_.Create(std::move(record)));
  return Load(std::move(record));
}

absl::StatusOr<GameRecord> GameHost::Find(const std::string& name) {
  if (!absl::StartsWith(name, kNamePrefix)) {
    return InvalidField("name", absl::StrCat(Quote(name), " is not of the form games/ID"));
  }
  return store_.Get(name);
}

absl::StatusOr<HostedGame> GameHost::Get(const std::string& name) {
  BRETT_ASSIGN_OR_RETURN(GameRecord record, Find(name));
  return Load(std::move(record));
}

absl::StatusOr<GamePage> GameHost::List(int page_size, const std::string& page_token) {
  if (page_size < 0) return InvalidField("page_size", "must not be negative");
  page_size = page_size == 0 ? kDefaultPageSize : std::min(page_size, kMaxPageSize);
  int64_t after = 0;
  if (!page_token.empty() && !absl::SimpleAtoi(page_token, &after)) {
    return InvalidField("page_token", absl::StrCat(Quote(page_token), " came from no page"));
  }
  BRETT_ASSIGN_OR_RETURN(std::vector<GameRecord> records, store_.List(after, page_size + 1));
  GamePage page;
  size_t move_count = 0;
  for (GameRecord& record : records) {
    if (std::ssize(page.games) == page_size || move_count >= kMovesPerPage) {
      page.next_page_token = absl::StrCat(page.games.back().record.serial);
      break;
    }
    move_count += record.position.moves.size();
    BRETT_ASSIGN_OR_RETURN(HostedGame game, Load(std::move(record)));
    page.games.push_back(std::move(game));
  }
  return page;
}

absl::Status GameHost::Delete(const std::string& name, const std::string& etag) {
  while (true) {
    BRETT_ASSIGN_OR_RETURN(const GameRecord game, Find(name));
    BRETT_RETURN_IF_ERROR(CheckEtag(game, etag));
    absl::Status deleted = store_.Delete(name, game.version);
    if (absl::IsAborted(deleted)) continue;
    if (deleted.ok()) {
      watchers_.TellEnd(name, WithDetail(absl::NotFoundError("the game was deleted"),
                                         {.reason = "GAME_NOT_FOUND"}));
    }
    return deleted;
  }
}

absl::StatusOr<HostedGame> GameHost::Edit(const Change& change,
                                          const std::function<absl::Status(HostedGame&)>& edit) {
  BRETT_RETURN_IF_ERROR(CheckLength("request_id", change.request_id, kMaxRequestIdBytes));
  while (true) {
    BRETT_ASSIGN_OR_RETURN(HostedGame game, Get(change.name));
    GameRecord& record = game.record;
    std::vector<std::string>& seen = record.recent_request_ids;
    if (std::ranges::count(seen, change.request_id) > 0) return game;
    BRETT_RETURN_IF_ERROR(CheckEtag(record, change.etag));
    BRETT_RETURN_IF_ERROR(edit(game));

    record.position = game.playthrough.position();
    record.update_time = std::chrono::system_clock::now();
    if (!change.request_id.empty()) seen.push_back(change.request_id);
    if (seen.size() > kRememberedRequestIds) seen.erase(seen.begin());
    const int64_t old_version = record.version++;
    const absl::Status stored = store_.Replace(record, old_version);
    if (absl::IsAborted(stored)) continue;
    BRETT_RETURN_IF_ERROR(stored);
    watchers_.TellChange(game);
    return game;
  }
}

absl::StatusOr<HostedGame> GameHost::RollDie(const Change& change, int face,
                                             const std::string& player) {
  return Edit(change, [&](HostedGame& hosted) {
    Playthrough& game = hosted.playthrough;
    BRETT_RETURN_IF_ERROR(game.CheckUnfinished());
    const std::vector<std::string> faces = game.state().ChanceOutcomes();
    if (faces.empty()) {
      return WrongMoment("NO_ROLL_DUE",
                         absl::StrCat("no roll is due; ", game.state().Player(), " must move"));
    }
    BRETT_ASSIGN_OR_RETURN(
        const int rolled,
        hosted.record.dice.RollNumber(game.rolls().size(), static_cast<int>(faces.size()), face));
    return game.PlayAs(player, faces[rolled - 1]);
  });
}

absl::StatusOr<HostedGame> GameHost::Move(const Change& change, const std::string& move,
                                          const std::string& player) {
  if (IsResignation(move)) return InvalidField("move", "to resign, call ResignGame");
  return Edit(change, [&](HostedGame& hosted) {
    Playthrough& game = hosted.playthrough;
    BRETT_RETURN_IF_ERROR(game.CheckUnfinished());
    if (!game.state().ChanceOutcomes().empty()) {
      return WrongMoment("ROLL_DUE",
                         absl::StrCat(game.state().Player(), " must roll first; call RollDie"));
    }
    return game.PlayAs(player, move);
  });
}

absl::StatusOr<HostedGame> GameHost::Resign(const Change& change, const std::string& player) {
  return Edit(change, [&](HostedGame& hosted) {
    Playthrough& game = hosted.playthrough;
    BRETT_RETURN_IF_ERROR(game.CheckUnfinished());
    BRETT_ASSIGN_OR_RETURN(const Colour colour,
                           game.FindColour(player.empty() ? game.state().Player() : player));
    return game.Play(Resignation(colour));
  });
}

absl::StatusOr<HostedGame> GameHost::Undo(const Change& change) {
  return Edit(change, [&](HostedGame& hosted) {
    Position earlier = hosted.record.position;
    if (earlier.moves.empty())
      return WrongMoment("NOTHING_TO_UNDO", "the game has no move to take back");
    earlier.moves.pop_back();
    BRETT_ASSIGN_OR_RETURN(hosted.playthrough, Playthrough::Replay(registry_, earlier));
    return absl::OkStatus();
  });
}

absl::Status GameHost::Watch(const std::string& name, const std::shared_ptr<Watcher>& watcher) {
  // In this order, so that no change can fall between the two.
  BRETT_RETURN_IF_ERROR(watchers_.Add(name, watcher));
  BRETT_ASSIGN_OR_RETURN(const HostedGame game, Get(name));
  watcher->OnChange(game);
  return absl::OkStatus();
}

}  // namespace brett::daemon
