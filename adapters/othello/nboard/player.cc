#include "adapters/match/players/player.h"

#include "absl/strings/ascii.h"
#include "absl/strings/strip.h"
#include "adapters/othello/formats/formats.h"
#include "base/status.h"

namespace brett::match {
namespace {

// The protocol has no game without a clock.
constexpr double kAmpleSeconds = 10 * 60 * 60;

class NBoardPlayer final : public Player {
 public:
  NBoardPlayer(const EngineSpec& spec, std::unique_ptr<Process> process)
      : spec_(spec), process_(std::move(process)) {}

  ~NBoardPlayer() override { process_->WriteLine("quit", SecondsFromNow(0)).IgnoreError(); }

  absl::Status Greet() {
    std::vector<std::string> lines = {"nboard 2"};
    const int depth = spec_.brett.search.depth;
    // With a clock and no depth, the clock alone should stop it.
    if (depth > 0 || spec_.clock)
      lines.push_back(absl::StrCat("set depth ", depth > 0 ? depth : 60));
    lines.insert(lines.end(), spec_.first_commands.begin(), spec_.first_commands.end());
    return Tell(lines, spec_.startup_seconds);
  }

  absl::Status NewGame(const GameRules& game, int64_t /*seed*/) override {
    return game.rules.game_type() == "othello"
               ? absl::OkStatus()
               : absl::UnimplementedError("NBoard is for Othello alone");
  }

  // The whole game each time, with the time that is left as the time that it began with.
  absl::Status CatchUp(const Turn& turn) override {
    const records::Clock clock = {turn.clock.value_or(kAmpleSeconds),
                                  spec_.clock ? spec_.clock->increment : 0};
    records::Record game = {.names = {{"black", "black"}, {"white", "white"}},
                            .clocks = {{"black", clock}, {"white", clock}},
                            .site = "Brett"};
    for (const Action& action : turn.history) game.moves.push_back(action.text);
    return Tell({"set game " + ToGgf(game)}, spec_.stall_seconds);
  }

  absl::StatusOr<std::string> Choose(const Turn& /*turn*/, double seconds_allowed) override {
    const Deadline deadline = SecondsFromNow(seconds_allowed);
    BRETT_RETURN_IF_ERROR(process_->WriteLine("go", deadline));
    const absl::StatusOr<std::string> answer = Await("===", deadline);
    if (!answer.ok()) return WithContext("after \"go\"", answer.status());
    const std::string move = absl::AsciiStrToLower(answer->substr(0, answer->find_first_of("/ ")));
    return move == "pa" ? "pass" : move;
  }

  double CpuSeconds() const override { return process_->CpuSeconds(); }

 private:
  // The rest of the next line that begins with `word`. Engines print much else.
  absl::StatusOr<std::string> Await(absl::string_view word, Deadline deadline) {
    while (true) {
      BRETT_ASSIGN_OR_RETURN(const std::string line, process_->ReadLine(deadline));
      absl::string_view rest = absl::StripLeadingAsciiWhitespace(line);
      if (absl::ConsumePrefix(&rest, word)) return std::string(absl::StripAsciiWhitespace(rest));
    }
  }

  // Returns once a ping shows that the lines have been dealt with.
  absl::Status Tell(std::vector<std::string> lines, double seconds) {
    const Deadline deadline = SecondsFromNow(seconds);
    const std::string number = std::to_string(++ping_count_);
    lines.push_back("ping " + number);
    for (const std::string& line : lines)
      BRETT_RETURN_IF_ERROR(process_->WriteLine(line, deadline));
    absl::StatusOr<std::string> pong;
    do {
      pong = Await("pong", deadline);
    } while (pong.ok() && *pong != number);
    return WithContext("after \"ping\"", pong.status());
  }

  const EngineSpec& spec_;
  const std::unique_ptr<Process> process_;
  int ping_count_ = 0;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Player>> NewNBoardPlayer(const EngineSpec& spec,
                                                        std::unique_ptr<Process> process) {
  auto player = std::make_unique<NBoardPlayer>(spec, std::move(process));
  BRETT_RETURN_IF_ERROR(player->Greet());
  return player;
}

}  // namespace brett::match
