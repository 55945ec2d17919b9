// Move generation and flips with AVX-512: rotations put all eight directions in one register, and
// a leading-zero count finds where a downward run stops.
//
// Apart from those two, this is the compiler's generic vector notation, so a test can check the
// logic on a CPU without AVX-512 (BRETT_EMULATE_AVX512).
#pragma once

#include <bit>

#include "engine/othello/kernels/lanes.h"

BRETT_TARGET_BEGIN
namespace brett::othello::BRETT_TARGET {

using Directions = Bitboard __attribute__((vector_size(64)));

inline Directions Rotate(Directions squares, Directions by) {
#ifdef BRETT_EMULATE_AVX512
  return (squares << by) | (squares >> (64 - by));
#else
  // The masked form, because the plain one sets off a false warning in GCC 12.
  return reinterpret_cast<Directions>(_mm512_maskz_rolv_epi64(
      0xff, reinterpret_cast<__m512i>(squares), reinterpret_cast<__m512i>(by)));
#endif
}

inline Lanes LeadingZeros(Lanes lanes) {
#ifdef BRETT_EMULATE_AVX512
  for (int lane = 0; lane < 4; ++lane) lanes[lane] = std::countl_zero(Bitboard{lanes[lane]});
  return lanes;
#else
  return reinterpret_cast<Lanes>(_mm256_lzcnt_epi64(reinterpret_cast<__m256i>(lanes)));
#endif
}

// The method of portable::LegalMoves. No run may touch an edge that a rotation wraps round.
inline Bitboard LegalMoves(Board board) {
  constexpr Bitboard kInnerRows = 0x00ffffffffffff00;
  constexpr Bitboard kInner = kInnerRows & kInnerColumns;
  constexpr Directions kNoWrap = {kInnerColumns, kInnerRows, kInner, kInner,
                                  kInnerColumns, kInnerRows, kInner, kInner};
  constexpr Directions kOne = {1, 8, 7, 9, 63, 56, 57, 55};
  constexpr Directions kTwo = kOne * 2 % 64;

  const Directions crossable = kNoWrap & board.opponent;
  const Directions pairs = crossable & Rotate(crossable, kOne);
  Directions run = crossable & Rotate(Directions{} | board.mover, kOne);
  run |= crossable & Rotate(run, kOne);
  run |= pairs & Rotate(run, kTwo);
  run |= pairs & Rotate(run, kTwo);
  const Directions ends = Rotate(run, kOne);
  return board.Empties() & Union(__builtin_shufflevector(ends, ends, 0, 1, 2, 3) |
                                 __builtin_shufflevector(ends, ends, 4, 5, 6, 7));
}

inline Bitboard Flips(Board board, Square move) {
  const Lanes mover = Broadcast(board.mover);
  const Lanes opponent = Broadcast(board.opponent);

  const Lanes rays = Load(kRays[move].down);
  const Lanes first_stop = Broadcast(Bit(63)) >> LeadingZeros((rays & ~opponent) | 1);
  const Lanes down = (-(first_stop & rays & mover) << 1) & rays;

  return Union(down | FlipsUp(mover, opponent, move));
}

}  // namespace brett::othello::BRETT_TARGET
BRETT_TARGET_END
