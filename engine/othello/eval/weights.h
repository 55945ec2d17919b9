// The learned numbers behind the evaluation.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "absl/strings/string_view.h"
#include "engine/othello/eval/patterns.h"
#include "engine/othello/score.h"

namespace brett::othello {

// This struct, byte for byte, is the payload of a weights file.
struct Weights {
  static constexpr absl::string_view kGame = "othello";
  static constexpr int kFormatVersion = 1;
  static constexpr int kPhaseCount = 14;
  static constexpr int kEmptiesPerPhase = 4;
  static constexpr int kExtraBits = 4;  // Weights are finer than scores.
  static constexpr int kUnitsPerDisc = kDisc << kExtraBits;

  static constexpr int PhaseOf(int empties) {
    return std::clamp((empties - 1) / kEmptiesPerPhase, 0, kPhaseCount - 1);
  }

  // What it is worth to be the mover, for each number of empty squares.
  std::array<int16_t, kSquareCount + 1> tempo;
  std::array<std::array<int16_t, kWeightsPerPhase>, kPhaseCount> tables;
};

absl::string_view BuiltInWeightsFile();
const Weights& BuiltInWeights();

}  // namespace brett::othello
