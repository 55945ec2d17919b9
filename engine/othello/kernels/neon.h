// Move generation with NEON: a vector holds the two directions of an axis. Flips are the portable
// ones, since NEON cannot count the leading zeros of a bitboard and the integer unit can.
#pragma once

#include <arm_neon.h>

#include "engine/othello/kernels/portable.h"

namespace brett::othello::neon {

// The method of portable::LegalMoves.
inline Bitboard LegalMoves(Board board) {
  const uint64x2_t mover = vdupq_n_u64(board.mover);
  uint64x2_t ends = {};
#pragma GCC unroll 4
  for (const int step : kAxisSteps) {
    const int64x2_t one = {step, -step};
    const int64x2_t two = one + one;
    const uint64x2_t crossable =
        vdupq_n_u64(step == 8 ? board.opponent : board.opponent & kInnerColumns);
    const uint64x2_t pairs = crossable & vshlq_u64(crossable, one);
    uint64x2_t run = crossable & vshlq_u64(mover, one);
    run |= crossable & vshlq_u64(run, one);
    run |= pairs & vshlq_u64(run, two);
    run |= pairs & vshlq_u64(run, two);
    ends |= vshlq_u64(run, one);
  }
  return (ends[0] | ends[1]) & board.Empties();
}

using portable::Flips;

}  // namespace brett::othello::neon
