#include "adapters/records/ggf.h"

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"

namespace brett::records {
namespace {

// GGF has no way to escape a bracket.
std::string Bracketless(const std::string& name) {
  return absl::StrReplaceAll(name, {{"[", "("}, {"]", ")"}});
}

std::string ClockText(double seconds) {
  const int minutes = static_cast<int>(seconds / 60);
  return absl::StrFormat("%d:%s%g", minutes, seconds - 60 * minutes < 10 ? "0" : "",
                         static_cast<int>(100 * (seconds - 60 * minutes)) / 100.0);
}

}  // namespace

std::string ToGgf(const GgfGame& game) {
  std::string text = absl::StrCat(
      "(;GM[Othello]PC[Brett]PB[", Bracketless(game.black), "]PW[", Bracketless(game.white), "]RE[",
      game.result, "]TI[", ClockText(game.seconds),
      game.increment > 0 ? "/" + ClockText(game.increment) : "",
      "]TY[8]BO[8 ---------------------------O*------*O--------------------------- *]");
  for (size_t i = 0; i < game.moves.size(); ++i) {
    absl::StrAppend(&text, i % 2 == 0 ? "B[" : "W[",
                    game.moves[i] == "pass" ? "PA" : absl::AsciiStrToUpper(game.moves[i]), "]");
  }
  return text + ";)";
}

}  // namespace brett::records
