#include "daemon/games/game_host.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "base/system_random.h"
#include "daemon/games/archive.h"
#include "daemon/store/store_errors.h"

namespace brett::daemon {
namespace {

// In a reply, on the standard boards.
constexpr size_t kBytesPerAction = 8;

bool HasFlagFallen(const GameRecord& game, WallTime now) {
  const std::optional<WallTime> flag_time = game.FlagTime();
  return flag_time && now >= *flag_time;
}

absl::Status MakeRoll(HostedGame& hosted, int face, const std::string& player, bool overrules) {
  Playthrough& game = hosted.playthrough;
  BRETT_RETURN_IF_ERROR(game.CheckUnfinished());
  const std::vector<std::string> faces = game.state().ChanceOutcomes();
  if (faces.empty()) {
    return WrongMoment("NO_ROLL_DUE",
                       absl::StrCat("no roll is due; ", game.state().Player(), " must move"));
  }
  BRETT_ASSIGN_OR_RETURN(
      const int rolled,
      hosted.record.dice.RollNumber(hosted.record.archive.roll_count, game.rolls().size(),
                                    static_cast<int>(faces.size()), face, overrules));
  if (rolled < 1 || rolled > std::ssize(faces))
    return StoreDamaged(hosted.record.name + " has a roll that is no face of the die");
  return game.PlayAs(player, faces[rolled - 1]);
}

absl::Status CheckIsPerson(const HostedGame& game, Colour colour) {
  if (!game.record.seats[SeatOf(game.playthrough, colour)].ai) return absl::OkStatus();
  return WrongMoment("AI_SEAT", absl::StrCat(colour, " is an AI seat, for which the daemon plays"));
}

// For the action that a caller has just made.
absl::Status CheckWasByPerson(const HostedGame& game) {
  return CheckIsPerson(game, game.playthrough.actions().back().player);
}

// Since it was looked up, the seat may have been revoked or have passed on. A retry tells which.
absl::Status CheckStillHas(const GameRecord& game, const std::string& seat_name) {
  if (game.SeatNamed(seat_name) != nullptr) return absl::OkStatus();
  return WithDetail(absl::UnavailableError("the seat has just changed; try again"),
                    {.reason = "SEAT_CHANGED"});
}

// An AI seat's turn comes and goes unasked, so that it is on turn says nothing of who is meant.
absl::StatusOr<Colour> WhoResigns(const HostedGame& game, const std::string& player) {
  if (!player.empty()) return game.playthrough.FindColour(player);
  const auto is_person = [](const Seat& seat) { return !seat.ai; };
  const std::vector<Seat>& seats = game.record.seats;
  const auto person_count = std::ranges::count_if(seats, is_person);
  if (person_count == 1)
    return game.playthrough.FindColour(std::ranges::find_if(seats, is_person)->colour);
  if (person_count == 0 || is_person(seats[*game.record.turn]))
    return game.playthrough.state().Player();
  return InvalidField("player", "an AI seat is on turn, so say who resigns");
}

// How many of the recent actions an undo leaves; none if it goes further back. Nobody wants to go
// back to a pass, nor to a roll, unless it was typed in and may be wrong.
absl::StatusOr<std::optional<size_t>> LengthAfterUndo(const HostedGame& game,
                                                      const std::string& player) {
  Colour wanted;
  if (!player.empty()) {
    BRETT_ASSIGN_OR_RETURN(wanted, game.playthrough.FindColour(player));
  }
  const std::vector<Seat>& seats = game.record.seats;
  const bool has_ai =
      std::ranges::any_of(seats, [](const Seat& seat) { return seat.ai.has_value(); });
  const std::vector<Action>& actions = game.playthrough.actions();
  for (size_t length = actions.size(); length-- > 0;) {
    const auto& [kind, colour] = actions[length];
    if (kind == Action::Kind::kTimeout)
      return WrongMoment("FLAG_FALLEN", "a loss on time is final");
    if (wanted.empty() && !has_ai) return length;
    if (kind == Action::Kind::kForcedPass) continue;
    if (kind == Action::Kind::kRoll && !game.record.dice.physical) continue;
    if (wanted.empty() ? !seats[SeatOf(game.playthrough, colour)].ai : colour == wanted)
      return length;
  }
  if (game.record.archive.action_count > 0) return std::nullopt;
  return WrongMoment("NOTHING_TO_UNDO", "the game has no move to take back");
}

// The rounds of a damaged series outlive its deletion, and then count as games of their own.
absl::Status CheckIsNoRound(Store& store, const GameRecord& game) {
  if (game.series.empty()) return absl::OkStatus();
  const auto series = FindRecord<SeriesRecord>(store, game.series, game.owner);
  if (absl::IsNotFound(series.status())) return absl::OkStatus();
  BRETT_RETURN_IF_ERROR(series.status());
  if (std::ranges::count(series->games, game.name) == 0) return absl::OkStatus();
  return WrongMoment("ROUND_OF_SERIES", "this game is a round of " + game.series + "; delete that");
}

// AI seats that no person is left to stop get rules under which their game ends.
void BoundIfDeserted(const Registry& registry, HostedGame& game) {
  std::vector<Colour> people;
  for (const Seat& seat : game.record.seats) {
    if (!seat.ai) people.push_back(*game.playthrough.FindColour(seat.colour));
  }
  if (people.empty() || !TurnOf(game.playthrough)) return;
  const Options added = game.playthrough.state().OptionsOnceLeftBy(people);
  if (added.empty()) return;
  Position bounded = game.record.position;
  // A stored game that was deserted long ago may already have run past the bound.
  bounded.moves.clear();
  const auto at_archive = ReplayRecent(registry, bounded, game.record.archive);
  if (game.record.archive.action_count > 0 && at_archive.ok() &&
      !at_archive->state().OptionsOnceLeftBy(people).empty()) {
    return;
  }
  bounded.moves = game.playthrough.position().moves;
  for (const auto& [name, value] : added) bounded.options[name] = value;
  if (auto replayed = ReplayRecent(registry, bounded, game.record.archive); replayed.ok())
    game.playthrough = *std::move(replayed);
}

}  // namespace

GameHost::GameHost(const Registry& registry, Store& store, Listener on_stored,
                   const TimeSource& time)
    : registry_(registry),
      store_(store),
      on_stored_(std::move(on_stored)),
      time_(time),
      watchers_(store,
                [this](GameRecord record, int64_t known_version) {
                  return LoadWithPartsSince(std::move(record), known_version);
                }),
      feeds_(store, [this](GameRecord record, History history) {
        return Load(std::move(record), history);
      }) {}

absl::StatusOr<HostedGame> GameHost::Load(GameRecord record, History history) const {
  return LoadWithPartsSince(std::move(record), history == History::kWhole ? 0 : INT64_MAX);
}

absl::StatusOr<HostedGame> GameHost::LoadWithPartsSince(GameRecord record, int64_t version) const {
  absl::StatusOr<std::vector<ArchivePart>> parts;
  while (absl::IsAborted((parts = PartsSince(store_, record, version)).status())) {
    BRETT_ASSIGN_OR_RETURN(record,
                           RecordFrom<GameRecord>(store_.FindBySerial(record.serial), record.name));
  }
  BRETT_RETURN_IF_ERROR(parts.status());
  absl::StatusOr<Playthrough> game = ReplayRecent(registry_, record.position, record.archive);
  if (!game.ok()) return StoreDamaged(absl::StrCat(record.name, ": ", game.status().message()));
  if (record.seats.size() != game->rules().Colours().size() || record.turn != TurnOf(*game) ||
      record.dice.log.size() < game->rolls().size()) {
    return StoreDamaged(record.name + " contradicts itself");
  }
  return HostedGame{std::move(record), *std::move(game), *std::move(parts)};
}

absl::StatusOr<HostedGame> GameHost::Create(const NewGame& request, Pace& pace) {
  BRETT_ASSIGN_OR_RETURN(HostedGame game, SetUpGame(registry_, request, Now(), pace));
  BRETT_ASSIGN_OR_RETURN(std::vector<Part> parts, ArchiveEarlyActions(registry_, game, pace));
  pace.Rest();
  BRETT_ASSIGN_OR_RETURN(GameRecord stored, AddRecord(store_, std::move(game.record),
                                                      request.caller.quota, std::move(parts)));
  TellStored(stored);
  return Load(std::move(stored), History::kWhole);
}

absl::StatusOr<GameRecord> GameHost::FindBySeat(const std::string& seat_name) {
  if (seat_name.size() > kMaxIdBytes) return RecordNotFound(GameRecord::kKind, seat_name);
  return RecordFrom<GameRecord>(store_.FindByUniqueTag(TagOfSeatName(seat_name)), seat_name);
}

absl::StatusOr<GameRecord> GameHost::Find(const std::string& name, const std::string& owner) {
  if (IsSeatName(name)) {
    return WithDetail(absl::PermissionDeniedError(
                          "a seat's name can only read its game, and roll, move and resign"),
                      {.reason = "NOT_FOR_SEATS"});
  }
  if (!absl::StartsWith(name, GameRecord::kSharedPrefix))
    return FindRecord<GameRecord>(store_, name, owner);
  return RecordFrom<GameRecord>(store_.FindBySharedName(name), name);
}

absl::StatusOr<GameRecord> GameHost::FindToChange(const Change& change) {
  if (!absl::StartsWith(change.name, GameRecord::kSharedPrefix))
    return Find(change.name, change.owner);
  return WithDetail(absl::PermissionDeniedError("a shared name is for reading only"),
                    {.reason = "READ_ONLY", .field = "name"});
}

absl::StatusOr<HostedGame> GameHost::Get(const std::string& name, const std::string& owner,
                                         History history) {
  BRETT_ASSIGN_OR_RETURN(GameRecord record, Find(name, owner));
  return Load(std::move(record), history);
}

absl::StatusOr<GameRecord> GameHost::FindFor(const Caller& caller, const std::string& name) {
  BRETT_ASSIGN_OR_RETURN(GameRecord record, Find(caller.GameNamed(name), caller.owner));
  if (caller.seat) BRETT_RETURN_IF_ERROR(CheckStillHas(record, caller.seat->seat_name));
  return record;
}

absl::StatusOr<HostedGame> GameHost::GetFor(const Caller& caller, const std::string& name,
                                            History history) {
  BRETT_ASSIGN_OR_RETURN(GameRecord record, FindFor(caller, name));
  return Load(std::move(record), history);
}

absl::StatusOr<Page<HostedGame>> GameHost::List(const PageRequest& page, GameFilter filter,
                                                History history) {
  BRETT_RETURN_IF_ERROR(CheckLabels(filter.labels));
  absl::AsciiStrToLower(&filter.colour_to_move);
  return ListRecords<HostedGame, GameRecord>(
      store_, page, TagsFor(filter),
      [history](const GameRecord& game) {
        return history == History::kWhole ? kBytesPerAction * game.Length() : 0;
      },
      [this, history](GameRecord game) { return Load(std::move(game), history); });
}

absl::Status GameHost::Delete(const Change& change) {
  while (true) {
    absl::StatusOr<GameRecord> found = FindToChange(change);
    if (absl::IsDataLoss(found.status()))
      return DeleteDamaged<GameRecord>(store_, change, found.status());
    BRETT_ASSIGN_OR_RETURN(const GameRecord game, std::move(found));
    BRETT_RETURN_IF_ERROR(IsRepeat(game, change).status());
    BRETT_RETURN_IF_ERROR(CheckIsNoRound(store_, game));
    const Row row = RowOf(game);
    absl::Status deleted = store_.Write([&](Transaction& transaction) {
      return transaction.Delete({&row, 1});
    });
    if (deleted.ok()) TellDeleted(game.serial);
    if (!absl::IsAborted(deleted)) return deleted;
  }
}

absl::StatusOr<HostedGame> GameHost::Apply(const Change& change, const Edit& edit) {
  while (true) {
    BRETT_ASSIGN_OR_RETURN(GameRecord record, FindToChange(change));
    if (!change.seat_name.empty()) BRETT_RETURN_IF_ERROR(CheckStillHas(record, change.seat_name));
    BRETT_ASSIGN_OR_RETURN(HostedGame game, Load(std::move(record), change.history));
    BRETT_ASSIGN_OR_RETURN(const bool is_repeat, IsRepeat(game.record, change));
    if (is_repeat) return game;

    const WallTime now = Now();
    absl::Status stored;
    if (HasFlagFallen(game.record, now)) {
      stored = CallFlag(std::move(game));
    } else {
      stored = Commit(game, edit, change, now);
      if (stored.ok()) return game;
    }
    if (!stored.ok() && !absl::IsAborted(stored)) return stored;
  }
}

absl::Status GameHost::Commit(HostedGame& game, const Edit& edit, const Change& change,
                              WallTime now) {
  GameRecord& record = game.record;
  const Tags old_tags = TagsOf(record);
  const size_t old_length = record.Length();
  const PartKey old_last_part = record.archive.LastPart();
  BRETT_RETURN_IF_ERROR(edit(game));
  BoundIfDeserted(registry_, game);
  if (record.clocks) {
    if (record.turn) record.clocks->Charge(*record.turn, now - record.update_time);
    record.clocks->Credit(game.playthrough, old_length);
  }
  record.position.options = game.playthrough.position().options;
  record.position.moves = game.playthrough.position().moves;
  record.turn = TurnOf(game.playthrough);
  game.kept_count = std::min(old_length, record.Length());
  Stamp(record, change, now);

  const PartKey last_kept_part = record.archive.LastPart();
  BRETT_ASSIGN_OR_RETURN(std::vector<Part> parts, ArchiveEarlyActions(registry_, game));
  Row row = RowOf(record);
  if (last_kept_part != old_last_part) row.last_kept_part = last_kept_part;
  row.new_parts = std::move(parts);
  BRETT_RETURN_IF_ERROR(
      store_.Write([&](Transaction& transaction) { return transaction.Update(row, old_tags); }));
  TellStored(record);
  return absl::OkStatus();
}

void GameHost::TellStored(const GameRecord& game) {
  watchers_.TellChange(game);
  if (on_stored_) on_stored_(game);
}

absl::StatusOr<HostedGame> GameHost::RollDie(const Change& change, int face,
                                             const std::string& player, bool overrules) {
  return Apply(change, [&](HostedGame& game) {
    BRETT_RETURN_IF_ERROR(MakeRoll(game, face, player, overrules));
    return CheckWasByPerson(game);
  });
}

absl::StatusOr<HostedGame> GameHost::Move(const Change& change, const std::string& move,
                                          const std::string& player) {
  if (IsDeparture(move)) return InvalidField("move", "to resign, call ResignGame");
  return Apply(change, [&](HostedGame& hosted) {
    Playthrough& game = hosted.playthrough;
    BRETT_RETURN_IF_ERROR(game.CheckUnfinished());
    if (!game.state().ChanceOutcomes().empty()) {
      return WrongMoment("ROLL_DUE",
                         absl::StrCat(game.state().Player(), " must roll first; call RollDie"));
    }
    BRETT_RETURN_IF_ERROR(game.PlayAs(player, move));
    return CheckWasByPerson(hosted);
  });
}

absl::StatusOr<HostedGame> GameHost::Resign(const Change& change, const std::string& player) {
  return Apply(change, [&](HostedGame& hosted) {
    Playthrough& game = hosted.playthrough;
    BRETT_RETURN_IF_ERROR(game.CheckUnfinished());
    BRETT_ASSIGN_OR_RETURN(const Colour colour, WhoResigns(hosted, player));
    return game.Play(Resignation(colour));
  });
}

absl::StatusOr<HostedGame> GameHost::Undo(const Change& change, const std::string& player) {
  return Apply(change, [&](HostedGame& game) -> absl::Status {
    if (!game.record.series.empty() && !game.record.turn) {
      return WrongMoment("ROUND_OF_SERIES", "a finished round of a series is final");
    }
    std::optional<size_t> length;
    // Ever more parts at a time, since each try replays them all.
    for (int part_count = 1; !length; part_count *= 2) {
      BRETT_ASSIGN_OR_RETURN(length, LengthAfterUndo(game, player));
      if (!length) BRETT_RETURN_IF_ERROR(RestoreParts(registry_, store_, game, part_count));
    }
    Position earlier = game.record.position;
    earlier.moves.resize(*length);
    BRETT_ASSIGN_OR_RETURN(game.playthrough, ReplayRecent(registry_, earlier, game.record.archive));
    return absl::OkStatus();
  });
}

absl::StatusOr<HostedGame> GameHost::Share(const Change& change, const std::string& colour,
                                           bool is_shared) {
  BRETT_ASSIGN_OR_RETURN(GameRecord record, FindToChange(change));
  BRETT_ASSIGN_OR_RETURN(HostedGame found, Load(std::move(record), change.history));
  std::optional<size_t> seat;
  if (!colour.empty()) {
    BRETT_ASSIGN_OR_RETURN(const Colour known, found.playthrough.FindColour(colour));
    seat = SeatOf(found.playthrough, known);
    if (is_shared) BRETT_RETURN_IF_ERROR(CheckIsPerson(found, known));
  }
  const auto name_in = [seat](GameRecord& game) -> std::string& {
    return seat ? game.seats[*seat].seat_name : game.shared_name;
  };
  if (name_in(found.record).empty() != is_shared) return found;
  return Apply(change, [&](HostedGame& game) {
    if (game.record.serial != found.record.serial)
      return RecordNotFound(GameRecord::kKind, change.name);
    std::string& name = name_in(game.record);
    if (name.empty())
      name = absl::StrCat(seat ? kSeatPrefix : GameRecord::kSharedPrefix, RandomId());
    if (!is_shared) name.clear();
    return absl::OkStatus();
  });
}

absl::Status GameHost::PlayForAi(HostedGame game, const std::string& move) {
  const WallTime now = Now();
  if (HasFlagFallen(game.record, now)) return CallFlag(std::move(game));
  const auto act = [&move](HostedGame& hosted) {
    const bool is_roll_due = !hosted.playthrough.state().ChanceOutcomes().empty();
    return is_roll_due ? MakeRoll(hosted, 0, "", /*overrules=*/false)
                       : hosted.playthrough.Play(move);
  };
  return Commit(game, act, {}, now);
}

absl::Status GameHost::CallFlag(HostedGame game) {
  const WallTime now = Now();
  if (!HasFlagFallen(game.record, now)) return absl::OkStatus();
  const auto time_out = [](HostedGame& hosted) {
    return hosted.playthrough.Play(Timeout(hosted.playthrough.state().Player()));
  };
  return Commit(game, time_out, {}, now);
}

absl::StatusOr<Watchers::Subscription> GameHost::Watch(const std::string& name,
                                                       const std::string& owner,
                                                       const std::shared_ptr<Watcher>& watcher) {
  BRETT_ASSIGN_OR_RETURN(const HostedGame game, Get(name, owner, History::kWhole));
  watcher->OnChange(game);
  return watchers_.Add(game.record, owner, watcher);
}

absl::StatusOr<Feeds::Subscription> GameHost::WatchAll(FeedRequest request,
                                                       std::shared_ptr<FeedReader> reader) {
  BRETT_RETURN_IF_ERROR(CheckLabels(request.filter.labels));
  absl::AsciiStrToLower(&request.filter.colour_to_move);
  return feeds_.Add(std::move(request), std::move(reader));
}

}  // namespace brett::daemon
