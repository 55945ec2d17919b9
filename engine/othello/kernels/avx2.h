// Move generation and flips with AVX2: the four axes at once. No PEXT, which some CPUs run slowly.
#pragma once

#include "engine/othello/kernels/lanes.h"

BRETT_TARGET_BEGIN
namespace brett::othello::BRETT_TARGET {

// The method of portable::LegalMoves. Every lane of `mover` and `opponent` holds the same discs.
inline Bitboard LegalMoves(Lanes mover, Lanes opponent) {
  constexpr Lanes kNoWrap = {kInnerColumns, ~Bitboard{0}, kInnerColumns, kInnerColumns};
  constexpr Lanes kTwoSteps = kSteps * 2;
  const Lanes crossable = opponent & kNoWrap;
  const Lanes pairs_up = crossable & (crossable << kSteps);
  const Lanes pairs_down = pairs_up >> kSteps;

  Lanes up = crossable & (mover << kSteps);
  Lanes down = crossable & (mover >> kSteps);
  up |= crossable & (up << kSteps);
  down |= crossable & (down >> kSteps);
  up |= pairs_up & (up << kTwoSteps);
  down |= pairs_down & (down >> kTwoSteps);
  up |= pairs_up & (up << kTwoSteps);
  down |= pairs_down & (down >> kTwoSteps);
  return Union((up << kSteps) | (down >> kSteps)) & ~(mover | opponent)[0];
}

inline Lanes FlipsByAxis(Lanes mover, Lanes opponent, Square move) {
  // AVX2 cannot find a highest bit, so smear each stop down its ray and keep what lies before.
  const Lanes rays = Load(kRays[move].down);
  Lanes stopped = rays & ~opponent;
  stopped |= stopped >> kSteps;
  stopped |= stopped >> (kSteps * 2);
  stopped |= stopped >> (kSteps * 4);
  const Lanes run = rays & ~stopped;
  const Lanes down = run & ~WhereZero((run >> kSteps) & rays & mover);
  return down | FlipsUp(mover, opponent, move);
}

inline Bitboard LegalMoves(Board board) {
  return LegalMoves(Broadcast(board.mover), Broadcast(board.opponent));
}

inline Bitboard Flips(Board board, Square move) {
  return Union(FlipsByAxis(Broadcast(board.mover), Broadcast(board.opponent), move));
}

}  // namespace brett::othello::BRETT_TARGET
BRETT_TARGET_END
