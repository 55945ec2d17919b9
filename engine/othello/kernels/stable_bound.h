// The solver's cut-off by discs that can never be turned.
#pragma once

#include <algorithm>

#include "engine/othello/kernels/kernels.h"
#include "engine/othello/stability.h"

BRETT_TARGET_BEGIN
namespace brett::othello::BRETT_TARGET {

#if defined(BRETT_TARGET_AVX512) || defined(BRETT_TARGET_AVX2)
// SettledAxes, with an axis in each lane.
inline Axes FindSettledAxes(Bitboard empties) {
  constexpr Lanes kUp1 = ~Lanes{kColumnA, 0, kColumnH, kColumnA};
  constexpr Lanes kUp2 = kUp1 & (kUp1 << kSteps);
  constexpr Lanes kUp4 = kUp2 & (kUp2 << 2 * kSteps);
  constexpr Lanes kDown1 = ~Lanes{kColumnH, 0, kColumnA, kColumnH};
  constexpr Lanes kDown2 = kDown1 & (kDown1 >> kSteps);
  constexpr Lanes kDown4 = kDown2 & (kDown2 >> 2 * kSteps);
  Lanes open = Broadcast(empties);
  open |= ((open << kSteps) & kUp1) | ((open >> kSteps) & kDown1);
  open |= ((open << 2 * kSteps) & kUp2) | ((open >> 2 * kSteps) & kDown2);
  open |= ((open << 4 * kSteps) & kUp4) | ((open >> 4 * kSteps) & kDown4);
  const Lanes settled = ~open | Lanes{kSides, kEnds, kEdges, kEdges};
  return {settled[0], settled[1], settled[2], settled[3]};
}
#else
inline Axes FindSettledAxes(Bitboard empties) { return SettledAxes(empties); }
#endif

// Whether the discs that the opponent can no longer lose keep the mover's margin to `alpha` discs.
// It looks only where that has a fair chance.
[[gnu::always_inline]] inline bool StableDiscsHoldTo(Board board, int alpha, int empties) {
  const int needed = (kSquareCount - alpha + 1) / 2;
  if (Count(board.opponent) < needed + std::min(empties * 3 / 2, needed)) return false;
  const Axes settled = FindSettledAxes(board.Empties());
  Bitboard stable = StableEdgeDiscs(board.opponent, board.mover);
  // A fixed number of rounds finds nearly all, and leaves no branch to mispredict.
#pragma GCC unroll 3
  for (int round = 0; round < 3; ++round) stable |= board.opponent & Sheltered(settled, stable);
  return Count(stable) >= needed;
}

}  // namespace brett::othello::BRETT_TARGET
BRETT_TARGET_END
