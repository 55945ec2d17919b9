// The groups of squares that the evaluation looks at, and what stands on each in a position.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "engine/othello/board.h"

namespace brett::othello {

// Every reflection of a shape shares one table of weights.
inline constexpr auto kShapes = std::to_array<std::string_view>({
    "a1b1c1a2b2c2a3b3c3",    // Corner block.
    "a1b1c1d1e1a2b2c2d2e2",  // Corner strip.
    "a1b1c1d1a2b2c2a3b3a4",  // Corner triangle.
    "a1b1c1d1e1f1g1h1b2g2",  // Edge with its X-squares.
    "a2b2c2d2e2f2g2h2",      // Rows.
    "a3b3c3d3e3f3g3h3",
    "a4b4c4d4e4f4g4h4",
    "a1b2c3d4e5f6g7h8",  // Diagonals.
    "b1c2d3e4f5g6h7",
    "c1d2e3f4g5h6",
    "d1e2f3g4h5",
});

constexpr int ShapeSize(int shape) { return static_cast<int>(kShapes[shape].size()) / 2; }

constexpr Square ShapeSquare(int shape, int index) {
  const std::string_view name = kShapes[shape].substr(static_cast<size_t>(index) * 2);
  return (name[1] - '1') * 8 + (name[0] - 'a');
}

constexpr Bitboard ShapeSquares(int shape, int symmetry) {
  Bitboard squares = 0;
  for (int i = 0; i < ShapeSize(shape); ++i)
    squares |= Bit(Reflect(ShapeSquare(shape, i), symmetry));
  return squares;
}

constexpr int PowerOfThree(int exponent) {
  int power = 1;
  for (; exponent > 0; --exponent) power *= 3;
  return power;
}

// Where a shape's table begins among the weights of one phase.
constexpr int TableStart(int shape) {
  int start = 0;
  for (int earlier = 0; earlier < shape; ++earlier) start += PowerOfThree(ShapeSize(earlier));
  return start;
}

inline constexpr int kWeightsPerPhase = TableStart(kShapes.size());

// One shape in one place on the board.
struct Pattern {
  int shape;
  int symmetry;
  int table_centre;  // The weight for all its squares being empty.
};

inline constexpr int kPatternCount = 46;

inline constexpr std::array<Pattern, kPatternCount> kPatterns = [] {
  std::array<Pattern, kPatternCount> patterns{};
  int count = 0;
  for (int shape = 0; shape < static_cast<int>(kShapes.size()); ++shape) {
    for (int symmetry = 0; symmetry < kSymmetryCount; ++symmetry) {
      int first = 0;
      while (ShapeSquares(shape, first) != ShapeSquares(shape, symmetry)) ++first;
      if (first < symmetry) continue;
      patterns.at(count++) = {shape, symmetry,
                              TableStart(shape) + PowerOfThree(ShapeSize(shape)) / 2};
    }
  }
  return patterns;
}();
static_assert(kPatterns.back().shape == kShapes.size() - 1, "kPatternCount is too high");

// For each pattern, its squares as a number in balanced ternary: +1 for the mover's disc and -1 for
// the opponent's. A move adds to these numbers, and a change of mover negates them.
struct alignas(32) Features {
  static constexpr int kPaddedSize = 48;  // Whole vector registers.
  std::array<int16_t, kPaddedSize> codes;
};

// The features of a board that holds just one disc, the mover's.
inline constexpr std::array<Features, kSquareCount> kSquareFeatures = [] {
  std::array<Features, kSquareCount> features{};
  for (int index = 0; index < kPatternCount; ++index) {
    const Pattern& pattern = kPatterns[index];
    for (int i = 0; i < ShapeSize(pattern.shape); ++i) {
      const Square square = Reflect(ShapeSquare(pattern.shape, i), pattern.symmetry);
      features[square].codes[index] = static_cast<int16_t>(PowerOfThree(i));
    }
  }
  return features;
}();

}  // namespace brett::othello
