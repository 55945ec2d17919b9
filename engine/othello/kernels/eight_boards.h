// The rules on eight boards at once, one in each lane of an AVX-512 register.
#pragma once

#include <immintrin.h>

#include <array>

#include "engine/othello/board.h"
#include "engine/support/target.h"

BRETT_TARGET_BEGIN
namespace brett::othello::BRETT_TARGET {

using Eight = Bitboard __attribute__((vector_size(64)));
using LaneMask = __mmask8;

// The zero-masking forms of intrinsics stand in for the plain ones, which set off false warnings in
// GCC 12. They compile to the same instructions.
inline constexpr LaneMask kAllLanes = 0xff;

inline __m512i Raw(Eight lanes) { return reinterpret_cast<__m512i>(lanes); }
inline Eight AsEight(__m512i lanes) { return reinterpret_cast<Eight>(lanes); }
inline Eight Everywhere(Bitboard squares) { return Eight{} | squares; }
inline Eight CountEach(Eight lanes) { return AsEight(_mm512_popcnt_epi64(Raw(lanes))); }
inline LaneMask Overlap(Eight a, Eight b) { return _mm512_test_epi64_mask(Raw(a), Raw(b)); }
// Only the lowest three bits of an index count.
template <class Lanes>
Lanes Pick(Lanes lanes, Eight indices) {
  return reinterpret_cast<Lanes>(
      _mm512_maskz_permutexvar_epi64(kAllLanes, Raw(indices), reinterpret_cast<__m512i>(lanes)));
}
// Indices from 8 on pick from `high`.
inline Eight Pick(Eight low, Eight high, Eight indices) {
  return AsEight(_mm512_permutex2var_epi64(Raw(low), Raw(indices), Raw(high)));
}
// A shift by 64 gives zero.
inline Eight ShiftDown(Bitboard squares, Eight by) {
  return AsEight(_mm512_maskz_srlv_epi64(kAllLanes, Raw(Everywhere(squares)), Raw(by)));
}

// The lowest eight of `squares`, one in each lane. Spare lanes get a1.
inline Eight SpreadSquares(Bitboard squares) {
  constexpr Eight kNumbers = 0x0706050403020100 + Eight{0, 1, 2, 3, 4, 5, 6, 7} * (8 * kColumnA);
  const auto packed = AsEight(_mm512_maskz_compress_epi8(squares, Raw(kNumbers)));
  const auto lowest = reinterpret_cast<__m128i>(__builtin_shufflevector(packed, packed, 0, 1));
  return AsEight(_mm512_maskz_cvtepu8_epi64(kAllLanes, lowest));
}

// A square in each lane, and the lines that lead away from it.
class EightSquares {
 public:
  [[gnu::always_inline]] explicit EightSquares(Eight squares) : bits_(Everywhere(1) << squares) {
    constexpr Eight kLeftOfColumn = Eight{0, 1, 3, 7, 15, 31, 63, 127} * kColumnA;
    constexpr Eight kRightOfColumn = Eight{254, 252, 248, 240, 224, 192, 128, 0} * kColumnA;
    const Eight left = Pick(kLeftOfColumn, squares);
    const Eight right = Pick(kRightOfColumn, squares);
    const Eight from_top = squares ^ 63;
    up_ = {Everywhere(0xfe) << squares & right, Everywhere(0x0101010101010100) << squares,
           Everywhere(0x0002040810204080) << squares & left,
           Everywhere(0x8040201008040200) << squares & right};
    down_ = {ShiftDown(0x7f00000000000000, from_top) & left,
             ShiftDown(0x0080808080808080, from_top),
             ShiftDown(0x0102040810204000, from_top) & right,
             ShiftDown(0x0040201008040201, from_top) & left};
  }

  Eight bits() const { return bits_; }

  // The method of portable::Flips.
  [[gnu::always_inline]] Eight Flips(Eight mover, Eight opponent) const {
    Eight up_flips = {};
    Eight down_flips = {};
#pragma GCC unroll 4
    for (int axis = 0; axis < 4; ++axis) {
      const Eight up_stops = up_[axis] & ~opponent;
      const Eight before_stop = up_stops - 1;
      up_flips = AsEight(
          _mm512_mask_ternarylogic_epi64(Raw(up_flips), Overlap(up_stops & ~before_stop, mover),
                                         Raw(up_[axis]), Raw(before_stop), kA | (kB & kC)));

      const Eight distance = AsEight(_mm512_lzcnt_epi64(Raw(down_[axis] & ~opponent)));
      down_flips = AsEight(_mm512_mask_ternarylogic_epi64(
          Raw(down_flips), Overlap(ShiftDown(Bit(63), distance), mover), Raw(down_[axis]),
          Raw(ShiftDown(~Bitboard{0}, distance)), kA | (kB & ~kC)));
    }
    return (up_flips & opponent) | down_flips;
  }

 private:
  // The three operands of a ternary-logic instruction, as truth tables.
  static constexpr int kA = 0xf0;
  static constexpr int kB = 0xcc;
  static constexpr int kC = 0xaa;

  Eight bits_;
  std::array<Eight, 4> up_;
  std::array<Eight, 4> down_;
};

// The method of portable::LegalMoves.
[[gnu::always_inline]] inline Eight LegalMovesOfEach(Eight mover, Eight opponent) {
  Eight ends = {};
#pragma GCC unroll 4
  for (const int step : {1, 8, 7, 9}) {
    const Eight crossable = step == 8 ? opponent : opponent & kInnerColumns;
    const Eight pairs_up = crossable & (crossable << step);
    const Eight pairs_down = pairs_up >> step;
    Eight up = crossable & (mover << step);
    Eight down = crossable & (mover >> step);
    up |= crossable & (up << step);
    down |= crossable & (down >> step);
#pragma GCC unroll 2
    for (int i = 0; i < 2; ++i) {
      up |= pairs_up & (up << 2 * step);
      down |= pairs_down & (down >> 2 * step);
    }
    ends |= (up << step) | (down >> step);
  }
  return ends & ~(mover | opponent);
}

}  // namespace brett::othello::BRETT_TARGET
BRETT_TARGET_END
