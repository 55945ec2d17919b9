// The learned numbers behind the evaluation and the search.
//
// The network adds up one row of small numbers for each pattern and for each side's number of
// moves. That sum goes through a ReLU into a head, which is different for each number of empty
// squares: one hidden layer, and a direct path to the output beside it.
#pragma once

#include <array>
#include <cstdint>

#include "absl/strings/string_view.h"
#include "engine/othello/eval/patterns.h"
#include "engine/othello/score.h"

namespace brett::othello {

inline constexpr int kWidth = 32;
inline constexpr int kHiddenCount = 16;

// The rows for the patterns are followed by those for the mover's moves and the opponent's.
inline constexpr int kMostCountedMoves = 23;
inline constexpr int kMoverMovesRow = kPatternRowCount;
inline constexpr int kOpponentMovesRow = kMoverMovesRow + kMostCountedMoves + 1;
inline constexpr int kRowCount = kOpponentMovesRow + kMostCountedMoves + 1;
inline constexpr int kRowsPerPosition =
    kPatternCount<kDiscStates> + kPatternCount<kAccessStates> + 2;

// What stands for 1.0 in each kind of number, as a power of two.
inline constexpr int kRowBits = 6;
inline constexpr int kHeadBits = 10;
inline constexpr int kSumBits = kRowBits + kHeadBits;
inline constexpr int kOutputWeightBits = 8;
// An output of 1.0 is this many discs, as a power of two.
inline constexpr int kOutputDiscBits = 4;

struct alignas(kWidth) Row : std::array<int8_t, kWidth> {};

struct alignas(64) Head {
  std::array<int16_t, kWidth> bias;
  std::array<int16_t, kWidth> direct;
  // For each pair of inputs, their two weights for one hidden unit after another.
  std::array<std::array<int16_t, size_t{2} * kHiddenCount>, kWidth / 2> hidden;
  std::array<int32_t, kHiddenCount> hidden_bias;
  std::array<int32_t, kHiddenCount> output;
  int32_t output_bias;
};

template <class T>
using ByEmpties = std::array<T, kSquareCount + 1>;

// How far a network's scores can be trusted. All are in the units of a Score.
struct Calibration {
  // By empties and depth: the standard deviation of the gap between the score of a search and that
  // of a shallower one (see ProbCutDepth), or the network's score with no search.
  ByEmpties<ByEmpties<int16_t>> probcut_error;
  ByEmpties<ByEmpties<int16_t>> static_error;
  // The lead at which the odds of winning are e to 1.
  ByEmpties<int16_t> win_spread;
};

// This struct, byte for byte, is the payload of a weights file.
struct Weights {
  static constexpr absl::string_view kGame = "othello";
  static constexpr int kFormatVersion = 2;

  std::array<Row, kRowCount> rows;
  ByEmpties<Head> heads;
  Calibration calibration;
};

absl::string_view BuiltInWeightsFile();
const Weights& BuiltInWeights();

}  // namespace brett::othello
