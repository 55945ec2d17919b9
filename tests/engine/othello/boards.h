// Seeded boards for property tests.
#pragma once

#include <gtest/gtest.h>

#include "engine/othello/kernels/reference.h"
#include "engine/support/random.h"

namespace brett::othello {

// Discs strewn at random, as no game would leave them: `empties` squares are free, and the mover
// has anything from none to all of the others.
inline Board StrewnBoard(Random& random, int empties) {
  Bitboard free = 0;
  while (Count(free) < empties) free |= Bit(random.Below(kSquareCount));
  const int mover_share = random.Below(11);
  Board board = {0, 0};
  for (const Square square : Squares(~free)) {
    (random.Below(10) < mover_share ? board.mover : board.opponent) |= Bit(square);
  }
  return board;
}

// The board after a random move or a forced pass.
inline Board AfterRandomMove(Board board, Random& random) {
  Bitboard moves = reference::LegalMoves(board);
  if (moves == 0) return board.AfterPass();
  for (int skipped = random.Below(Count(moves)); skipped > 0; --skipped) moves &= moves - 1;
  return board.After(First(moves), reference::Flips(board, First(moves)));
}

inline void ExpectReferenceRules(Bitboard (*legal_moves)(Board), Bitboard (*flips)(Board, Square)) {
  Random random(1);
  for (int i = 0; i < 30'000; ++i) {
    const Board board = StrewnBoard(random, i % 50);
    ASSERT_EQ(legal_moves(board), reference::LegalMoves(board)) << "board " << i;
    for (const Square square : Squares(board.Empties())) {
      ASSERT_EQ(flips(board, square), reference::Flips(board, square)) << "board " << i;
    }
  }
}

}  // namespace brett::othello
