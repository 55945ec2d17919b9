#include "daemon/games/game_host.h"

namespace brett::daemon {

absl::StatusOr<HostedGame> GameHost::Load(GameRecord record) const {
  BRETT_ASSIGN_OR_RETURN(Playthrough playthrough, Playthrough::Replay(registry_, record.position));
  return HostedGame{std::move(record), std::move(playthrough)};
}

absl::StatusOr<HostedGame> GameHost::Create(const NewGame& request) {
  BRETT_ASSIGN_OR_RETURN(const Playthrough game, Playthrough::Replay(registry_, request.position));
  GameRecord record = {
      .position = game.position(),
      .dice = {.seed = request.seed, .is_physical = request.has_physical_die, .log = game.rolls()},
      .series = request.series};
  BRETT_RETURN_IF_ERROR(Christen(record, GameRecord::kNamePrefix, request.request_id));
  BRETT_ASSIGN_OR_RETURN(record.seats, ArrangeSeats(game, request.seats));
  const std::optional<RollOff> roll_off = game.rules().OpeningRollOff();
  if (roll_off && record.position.start.empty() && record.position.moves.empty()) {
    record.position.options[roll_off->option] =
        record.dice.HoldRollOff(game.rules().Colours(), roll_off->face_count);
  }
  BRETT_ASSIGN_OR_RETURN(record, shelf_.Create(std::move(record)));
  return Load(std::move(record));
}

absl::StatusOr<HostedGame> GameHost::Get(const std::string& name) {
  BRETT_ASSIGN_OR_RETURN(GameRecord record, Find(name));
  return Load(std::move(record));
}

absl::StatusOr<Page<HostedGame>> GameHost::List(int page_size, const std::string& page_token) {
  return ListRecords<HostedGame>(
      shelf_, page_size, page_token, [](const GameRecord& game) { return BytesOf(game.position); },
      [this](GameRecord game) { return Load(std::move(game)); });
}

absl::Status GameHost::Remove(const Change& change, bool may_be_round) {
  const auto check = [may_be_round](const GameRecord& game) {
    if (may_be_round || game.series.empty()) return absl::OkStatus();
    return WrongMoment("ROUND_OF_SERIES",
                       "this game is a round of " + game.series + "; delete that");
  };
  BRETT_RETURN_IF_ERROR(DeleteRecord(shelf_, change, check).status());
  watchers_.TellEnd(change.name, WithDetail(absl::NotFoundError("the game was deleted"),
                                            {.reason = "GAME_NOT_FOUND"}));
  return absl::OkStatus();
}

absl::StatusOr<HostedGame> GameHost::Edit(const Change& change,
                                          const std::function<absl::Status(HostedGame&)>& edit) {
  while (true) {
    BRETT_ASSIGN_OR_RETURN(HostedGame game, Get(change.name));
    BRETT_ASSIGN_OR_RETURN(const bool is_repeat, IsRepeat(game.record, change));
    if (is_repeat) return game;
    BRETT_RETURN_IF_ERROR(edit(game));

    game.record.position = game.playthrough.position();
    const int64_t old_version = Stamp(game.record, change);
    const absl::Status stored = shelf_.Replace(game.record, old_version);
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
    if (!hosted.record.series.empty() && hosted.playthrough.state().Result()) {
      return WrongMoment("ROUND_OF_SERIES", "a finished round of a series is final");
    }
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
