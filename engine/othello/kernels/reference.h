// The rules, square by square, as the printed sheet gives them. Tests hold every kernel to these.
#pragma once

#include "engine/othello/board.h"

namespace brett::othello::reference {

// The discs that the mover turns by playing on the empty square `move`.
constexpr Bitboard Flips(Board board, Square move) {
  Bitboard flips = 0;
  for (int down = -1; down <= 1; ++down) {
    for (int right = -1; right <= 1; ++right) {
      Bitboard line = 0;
      for (int row = move / 8 + down, column = move % 8 + right;
           row >= 0 && row < 8 && column >= 0 && column < 8; row += down, column += right) {
        const Bitboard square = Bit(row * 8 + column);
        if ((board.mover & square) != 0) flips |= line;
        if ((board.opponent & square) == 0) break;
        line |= square;
      }
    }
  }
  return flips;
}

constexpr Bitboard LegalMoves(Board board) {
  Bitboard moves = 0;
  for (const Square square : Squares(board.Empties())) {
    if (Flips(board, square) != 0) moves |= Bit(square);
  }
  return moves;
}

}  // namespace brett::othello::reference
