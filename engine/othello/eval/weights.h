// The learned numbers behind the evaluation and the search.
//
// The network adds up one row of small numbers for each pattern and for each side's number of
// moves. The sum holds a value and a gate for each unit, and the unit gives their product if the
// value is positive. In that sum, a pattern at one corner mixes with those at all the others. So
// the rows of the patterns around each corner are also added up alone, and run through a second set
// of units, which all four corners add to. Both sets feed a head, which is different for each
// number of empty squares: one hidden layer, and a direct path to the outputs beside it.
#pragma once

#include <array>
#include <cstdint>

#include "engine/othello/eval/patterns.h"
#include "engine/othello/score.h"
#include "engine/support/table_memory.h"

namespace brett::othello {

inline constexpr int kUnitCount = 32;
inline constexpr int kInputCount = 2 * kUnitCount;  // The whole board's units, and the corners'.
inline constexpr int kHiddenCount = 16;

// The rows for the patterns are followed by those for the mover's moves and the opponent's.
inline constexpr int kMostCountedMoves = 23;
inline constexpr int kMoverMovesRow = RowCountOf(kShapes.size());
inline constexpr int kOpponentMovesRow = kMoverMovesRow + kMostCountedMoves + 1;
inline constexpr int kRowCount = kOpponentMovesRow + kMostCountedMoves + 1;
inline constexpr int kRowsPerPosition =
    kPatternCount<kDiscStates> + kPatternCount<kAccessStates> + 2;

// What stands for 1.0 in each kind of number, as a power of two.
inline constexpr int kRowBits = 8;
inline constexpr int kBoardUnitBits = 6;
inline constexpr int kCornerUnitBits = 8;  // Fewer rows make smaller numbers.
inline constexpr int kSumBits = 16;        // The weights of a unit have the bits that it leaves.
inline constexpr int kOutputWeightBits = 8;
// A score of 1.0 is this many discs, as a power of two.
inline constexpr int kOutputDiscBits = 4;

// How far the network expects its score to be off, as a factor on the errors of the calibration.
using Doubt = int;
inline constexpr int kDoubtBits = 6;
inline constexpr Doubt kUsualDoubt = 1 << kDoubtBits;

struct Assessment {
  Score score;
  Doubt doubt;
};

// One unit's part of a row. The value is kept unsigned, so that sums of whole cells can be told
// apart again.
struct Cell {
  static constexpr int kZero = 128;
  uint8_t raised_value = kZero;
  int8_t gate = 0;

  static constexpr Cell Of(int value, int gate) {
    return {static_cast<uint8_t>(value + kZero), static_cast<int8_t>(gate)};
  }
  constexpr int value() const { return raised_value - kZero; }
};

// One cache line.
struct alignas(64) Row : std::array<Cell, kUnitCount> {};

struct alignas(64) Bias {
  std::array<int16_t, kUnitCount> values;
  std::array<int16_t, kUnitCount> gates;
};

struct alignas(64) Output {
  std::array<int16_t, kInputCount> from_units;
  std::array<int32_t, kHiddenCount> from_hidden;
  int32_t bias;
};

struct alignas(64) Head {
  Bias board_bias;
  Bias corner_bias;
  // For each pair of units, their two weights for one hidden unit after another.
  std::array<std::array<int16_t, size_t{2} * kHiddenCount>, kInputCount / 2> hidden;
  std::array<int32_t, kHiddenCount> hidden_bias;
  Output score;
  Output doubt;
};

template <class T>
using ByEmpties = std::array<T, kSquareCount + 1>;

// How far a network's scores can be trusted. All are in the units of a Score.
struct Calibration {
  // By empties and depth, at the usual doubt: the standard deviation of the gap between the score
  // of a search and that of a shallower one (see ProbCutDepth), or the network's score with no
  // search.
  ByEmpties<ByEmpties<int16_t>> probcut_error;
  ByEmpties<ByEmpties<int16_t>> static_error;
  // The lead at which the odds of winning are e to 1.
  ByEmpties<int16_t> win_spread;
};

struct Dimensions {
  int32_t shape_count = kShapes.size();
  int32_t row_count = kRowCount;
  int32_t unit_count = kUnitCount;
  int32_t hidden_count = kHiddenCount;

  bool operator==(const Dimensions&) const = default;
};

// This struct, byte for byte, is the payload of a weights file.
struct Weights {
  // A search reads rows from all over, and is up to half as fast again when they lie on huge pages.
  static void* operator new(size_t bytes) { return NewOnHugePages(bytes); }
  static void operator delete(void* memory) { DeleteOnHugePages(memory); }

  Dimensions dimensions;
  std::array<Row, kRowCount> rows;
  ByEmpties<Head> heads;
  Calibration calibration;
};

}  // namespace brett::othello
