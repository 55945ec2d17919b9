// The lines that lead away from each square, for the flip kernels.
#pragma once

#include <array>

#include "engine/othello/board.h"

namespace brett::othello {

// Four axes: row, column and the two diagonals. A step along one shifts a bitboard by this much.
inline constexpr std::array<int, 4> kAxisSteps = {1, 8, 7, 9};

struct alignas(64) Rays {
  std::array<Bitboard, 4> up;    // Towards higher bits, for each axis.
  std::array<Bitboard, 4> down;  // Towards lower bits.
};

inline constexpr std::array<Rays, kSquareCount> kRays = [] {
  const auto ray = [](Square from, int step) {
    Bitboard squares = 0;
    for (Square next = from + step;
         next >= 0 && next < kSquareCount && (Surroundings(Bit(next - step)) & Bit(next)) != 0;
         next += step) {
      squares |= Bit(next);
    }
    return squares;
  };
  std::array<Rays, kSquareCount> rays{};
  for (Square square = 0; square < kSquareCount; ++square) {
    for (int axis = 0; axis < 4; ++axis) {
      rays[square].up[axis] = ray(square, kAxisSteps[axis]);
      rays[square].down[axis] = ray(square, -kAxisSteps[axis]);
    }
  }
  return rays;
}();

}  // namespace brett::othello
