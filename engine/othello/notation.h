// Othello's moves and positions as text.
#pragma once

#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "engine/othello/board.h"

namespace brett::othello {

struct ColouredBoard {
  Board board = kStartBoard;
  bool black_to_move = true;

  Bitboard black() const { return black_to_move ? board.mover : board.opponent; }
  Bitboard white() const { return black_to_move ? board.opponent : board.mover; }
};

// "f5", or "pass".
std::string MoveText(Square move);
// Takes lower case only.
std::optional<Square> ParseMove(absl::string_view text);

// 64 squares from a1 to h8, a space, and the side to move.
std::string PositionText(const ColouredBoard& position);
absl::StatusOr<ColouredBoard> ParsePosition(absl::string_view text);

}  // namespace brett::othello
