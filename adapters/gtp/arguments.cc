#include "adapters/gtp/arguments.h"

#include <cmath>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "base/text.h"

namespace brett::gtp {

absl::Status SyntaxError(absl::string_view word, absl::string_view expected) {
  return StandardError("syntax error", absl::StrCat(Quote(word), " is not ", expected));
}

absl::StatusOr<double> ParseNumber(const std::string& word) {
  double number = 0;
  if (absl::SimpleAtod(word, &number) && std::isfinite(number)) return number;
  return SyntaxError(word, "a number");
}

absl::StatusOr<int> ParseCount(const std::string& word) {
  int count = 0;
  if (absl::SimpleAtoi(word, &count) && count >= 0) return count;
  return SyntaxError(word, "a whole number");
}

absl::StatusOr<std::string> ParseColour(const Session& session, const std::string& word) {
  const auto& colours = session.table.board().colours();
  for (const std::string& colour : colours) {
    if (absl::EqualsIgnoreCase(word, colour) || absl::EqualsIgnoreCase(word, colour.substr(0, 1))) {
      return colour;
    }
  }
  return SyntaxError(word, absl::StrCat("one of ", absl::StrJoin(colours, ", ")));
}

absl::StatusOr<std::vector<std::string>> LeadIn(const session::Table& table,
                                                const std::string& colour) {
  if (table.state().player() == colour) return std::vector<std::string>();
  if (table.MustPass()) return table.LegalMoves();
  return absl::FailedPreconditionError(
      table.state().has_outcome()
          ? "the game is over"
          : absl::StrCat("this turn is ", table.state().player(), "'s, not ", colour, "'s"));
}

absl::Status CheckRolled(const session::Table& table) {
  if (table.state().chance_outcomes().empty()) return absl::OkStatus();
  return absl::FailedPreconditionError(table.state().player() +
                                       " must roll first; send brett-roll");
}

}  // namespace brett::gtp
