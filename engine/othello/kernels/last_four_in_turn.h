// The last four squares for CPUs that work on one move at a time.
#pragma once

#include "engine/othello/kernels/last_squares.h"
#include "engine/othello/kernels/solver_cost.h"
#include "engine/othello/kernels/stable_bound.h"

BRETT_TARGET_BEGIN
namespace brett::othello::BRETT_TARGET {

[[gnu::always_inline]] inline bool LastFourEndAbove(Board board, Bitboard moves, int alpha,
                                                    Bitboard odd, EmptiesRule rule) {
  if (StableDiscsHoldTo(board, alpha, 4)) return false;
  const HeldBoard held(board);
  while (moves != 0) {
    const Square move = TakeLikeliest(moves, odd);
    const Bitboard empties = board.Empties() ^ Bit(move);
    if (!EndsAboveWithFew<3>(Play(held, move), empties, -alpha - 1, rule)) return true;
  }
  return false;
}

}  // namespace brett::othello::BRETT_TARGET
BRETT_TARGET_END
