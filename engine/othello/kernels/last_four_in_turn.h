// The last four squares for CPUs that work on one move at a time.
#pragma once

#include "engine/othello/kernels/last_squares.h"
#include "engine/othello/kernels/stable_bound.h"

BRETT_TARGET_BEGIN
namespace brett::othello::BRETT_TARGET {

[[gnu::always_inline]] inline bool LastFourEndAbove(Board board, Bitboard moves, int alpha,
                                                    Bitboard odd, EmptiesRule rule) {
  if (StableDiscsHoldTo(board, alpha, 4)) return false;
  while (moves != 0) {
    Bitboard likeliest = moves;
    for (const Bitboard good : {odd, kCorners}) {
      likeliest = (likeliest & good) != 0 ? likeliest & good : likeliest;
    }
    const Square move = First(likeliest);
    moves ^= Bit(move);
    if (!EndsAboveWithFew<3>(board.After(move, Flips(board, move)), -alpha - 1, rule)) return true;
  }
  return false;
}

}  // namespace brett::othello::BRETT_TARGET
BRETT_TARGET_END
