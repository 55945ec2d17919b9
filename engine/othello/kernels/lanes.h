// What the x86 kernels share: a vector with one lane for each of the board's four axes.
#pragma once

#include <immintrin.h>

#include <array>

#include "engine/othello/board.h"
#include "engine/othello/kernels/rays.h"
#include "engine/support/target.h"

BRETT_TARGET_BEGIN
namespace brett::othello::BRETT_TARGET {

using Lanes = Bitboard __attribute__((vector_size(32), may_alias));

inline constexpr Lanes kSteps = {kAxisSteps[0], kAxisSteps[1], kAxisSteps[2], kAxisSteps[3]};

inline Lanes Broadcast(Bitboard squares) { return Lanes{squares, squares, squares, squares}; }

inline Lanes Load(const std::array<Bitboard, 4>& aligned) {
  return *reinterpret_cast<const Lanes*>(aligned.data());
}

// All ones in each lane that is zero, and zero in the others.
inline Lanes WhereZero(Lanes lanes) { return reinterpret_cast<Lanes>(lanes == 0); }

inline Bitboard Union(Lanes lanes) {
  const auto all = reinterpret_cast<__m256i>(lanes);
  const __m128i half = _mm256_castsi256_si128(all) | _mm256_extracti128_si256(all, 1);
  return _mm_cvtsi128_si64(half | _mm_unpackhi_epi64(half, half));
}

// The flips towards higher bits: subtraction finds the first square that is not the opponent's.
inline Lanes FlipsUp(Lanes mover, Lanes opponent, Square move) {
  const Lanes rays = Load(kRays[move].up);
  const Lanes stops = rays & ~opponent;
  const Lanes through_stop = (stops ^ (stops - 1)) & rays;
  return through_stop & ~mover & ~WhereZero(through_stop & mover);
}

}  // namespace brett::othello::BRETT_TARGET
BRETT_TARGET_END
