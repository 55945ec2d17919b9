#include "engine/othello/notation.h"

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "base/text.h"
#include "engine/core/game.h"

namespace brett::othello {

std::string MoveText(Square move) {
  if (move == kPassMove) return std::string(kPass);
  return {static_cast<char>('a' + move % 8), static_cast<char>('1' + move / 8)};
}

std::optional<Square> ParseMove(absl::string_view text) {
  if (text == kPass) return kPassMove;
  if (text.size() != 2 || text[0] < 'a' || text[0] > 'h' || text[1] < '1' || text[1] > '8') {
    return std::nullopt;
  }
  return (text[1] - '1') * 8 + (text[0] - 'a');
}

std::string PositionText(const ColouredBoard& position) {
  std::string text(kSquareCount, '-');
  for (const Square square : Squares(position.black())) text[square] = 'X';
  for (const Square square : Squares(position.white())) text[square] = 'O';
  return text + (position.black_to_move ? " X" : " O");
}

absl::StatusOr<ColouredBoard> ParsePosition(absl::string_view text) {
  std::string marks;
  for (const char typed : text) {
    if (absl::ascii_isspace(typed)) continue;
    const char mark = absl::ascii_toupper(typed);
    if (!absl::StrContains("XO-", mark)) {
      return absl::InvalidArgumentError(
          absl::StrCat("mark ", marks.size() + 1, " is ", Quote({&typed, 1}), "; use X, O or -"));
    }
    marks += mark;
  }
  if (marks.size() != kSquareCount + 1) {
    return absl::InvalidArgumentError(absl::StrCat(
        "has ", marks.size(), " marks; it needs 64 squares and then the side to move, X or O"));
  }
  const char mover = marks.back();
  if (mover == '-') return absl::InvalidArgumentError("the side to move must be X or O");

  ColouredBoard position = {.board = {0, 0}, .black_to_move = mover == 'X'};
  for (Square square = 0; square < kSquareCount; ++square) {
    if (marks[square] == '-') continue;
    (marks[square] == mover ? position.board.mover : position.board.opponent) |= Bit(square);
  }
  return position;
}

}  // namespace brett::othello
