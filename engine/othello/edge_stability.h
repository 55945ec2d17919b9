// The discs on the edges that no sequence of moves can turn.
#pragma once

#include <array>
#include <cstdint>

#include "engine/othello/board.h"

namespace brett::othello {

// Eight bits as the digits of a number in base three.
inline constexpr std::array<uint16_t, 256> kInBaseThree = [] {
  std::array<uint16_t, 256> numbers{};
  for (int bits = 1; bits < 256; ++bits) numbers[bits] = numbers[bits / 2] * 3 + bits % 2;
  return numbers;
}();

// The first player's stable discs on an edge, by its discs plus twice the other's, in base three.
extern const std::array<uint8_t, 6561> kStableOnEdge;

[[gnu::always_inline]] inline Bitboard StableEdgeDiscs(Bitboard discs, Bitboard others) {
  const auto stable = [](Bitboard own, Bitboard other) -> Bitboard {
    return kStableOnEdge[kInBaseThree[own & 0xff] + 2 * kInBaseThree[other & 0xff]];
  };
  // Both multiplications reverse the order of the squares.
  const auto gather = [](Bitboard squares) {
    return (squares & kColumnA) * 0x8040201008040201 >> 56;
  };
  const auto spread = [](Bitboard byte) { return byte * 0x8040201008040201 & kColumnH; };
  return stable(discs, others) | stable(discs >> 56, others >> 56) << 56 |
         spread(stable(gather(discs), gather(others))) >> 7 |
         spread(stable(gather(discs >> 7), gather(others >> 7)));
}

}  // namespace brett::othello
