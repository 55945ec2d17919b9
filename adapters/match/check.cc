// Puts an engine through what a match would ask of it, and says where it goes wrong.
#include <csignal>
#include <deque>
#include <iostream>

#include "absl/strings/str_split.h"
#include "adapters/match/commands.h"
#include "adapters/match/referee.h"
#include "base/status.h"

namespace brett::match {
namespace {

constexpr size_t kLinesShown = 12;

struct Trial {
  std::string what;
  int seat;
  std::vector<std::string> opening;
};

std::vector<Trial> TrialsFor(const GameRules& game) {
  std::vector<Trial> trials;
  for (int seat = 0; const std::string& colour : game.board.colours()) {
    trials.push_back({"a whole game as " + colour, seat++, {}});
  }
  if (const absl::string_view opening = game.profile().opening_to_a_pass; !opening.empty()) {
    trials.push_back({"a game in which it must pass", 0, absl::StrSplit(opening, ' ')});
    trials.push_back({"a game in which its opponent must pass", 1, trials.back().opening});
  }
  return trials;
}

class Examiner {
 public:
  Examiner(client::Client& referee, Engine& candidate, Engine& opponent)
      : referee_(referee), opponent_(opponent), stand_(candidate, &log_) {}

  int fault_count() const { return fault_count_; }

  // False if the engine does not play this game.
  absl::StatusOr<bool> Examine(const GameRules& game) {
    const absl::Status begun = stand_.BeginGame(game, "engine", 1);
    if (absl::IsUnimplemented(begun)) {
      std::cout << "skipped  " << game.word << ": " << begun.message() << "\n";
      return false;
    }
    Report(game, "starts and begins a game", std::string(begun.message()));
    if (!begun.ok()) return true;
    for (const std::string& fault : stand_.player().CheckProtocol(game)) {
      log_.clear();
      Report(game, "follows the protocol", fault);
    }
    stand_.Discard();  // Those checks may have left it in any state.

    for (const Trial& trial : TrialsFor(game)) {
      std::deque<Stand> opponents;
      GameOrder order = {
          .game = game, .number = 1, .opening = trial.opening, .seed = 1, .round = trial.seat};
      for (int seat = 0; seat < game.board.colours_size(); ++seat) {
        order.stands.push_back(seat == trial.seat ? &stand_
                                                  : &opponents.emplace_back(opponent_, nullptr));
      }
      BRETT_ASSIGN_OR_RETURN(const PlayedGame played, PlayGame(referee_, order));
      const PlayedSeat& seat = played.seats[trial.seat];
      Report(game, trial.what, seat.forfeit.empty() ? "" : seat.forfeit + ": " + seat.detail);
    }
    return true;
  }

 private:
  void Report(const GameRules& game, const std::string& what, const std::string& fault) {
    std::cout << (fault.empty() ? "ok       " : "FAILED   ") << game.word << ": " << what << "\n";
    if (!fault.empty()) {
      ++fault_count_;
      std::cout << "         " << fault << "\n";
      const std::vector<std::string> lines = absl::StrSplit(log_, '\n', absl::SkipEmpty());
      for (size_t i = lines.size() - std::min(lines.size(), kLinesShown); i < lines.size(); ++i) {
        std::cout << "           " << lines[i] << "\n";
      }
    }
    std::cout << std::flush;
    log_.clear();
  }

  client::Client& referee_;
  Engine& opponent_;
  std::string log_;
  Stand stand_;
  int fault_count_ = 0;
};

}  // namespace

absl::Status Check(const std::string& engine, const std::string& rules) {
  std::signal(SIGPIPE, SIG_IGN);
  BRETT_ASSIGN_OR_RETURN(const EngineSpec spec, ParseEngineSpec(engine, {.stall_seconds = 10}));
  BRETT_ASSIGN_OR_RETURN(const auto referee, client::Client::Open({}));
  BRETT_ASSIGN_OR_RETURN(const auto candidate, Engine::Open(spec, "/dev/null"));
  BRETT_ASSIGN_OR_RETURN(const auto opponent,
                         Engine::Open({.brett = {.search = {.level = "1"}}}, ""));

  std::vector<std::string> words;
  BRETT_ASSIGN_OR_RETURN(const v1::ListGameTypesResponse listing, referee->ListGameTypes());
  for (const v1::GameType& type : listing.game_types()) {
    words.push_back(absl::StrCat(type.name(), games::ProfileOf(type.name()).trial_options));
  }
  if (!rules.empty()) words = {rules};
  Examiner examiner(*referee, *candidate, *opponent);
  bool plays_any = false;
  for (const std::string& word : words) {
    BRETT_ASSIGN_OR_RETURN(const GameRules game, RulesForMatch(*referee, word));
    BRETT_ASSIGN_OR_RETURN(const bool plays, examiner.Examine(game));
    plays_any |= plays;
  }
  if (!plays_any) return Invalid("the engine plays none of these games");
  return examiner.fault_count() == 0 ? absl::OkStatus()
                                     : Invalid("faults found: ", examiner.fault_count());
}

}  // namespace brett::match
