// How boldly the search skips moves that a shallow search says cannot matter (ProbCut).
#pragma once

#include <array>
#include <cstdint>

#include "engine/othello/score.h"

namespace brett::othello {

// Rising caution. Only kFull proves anything.
enum class Confidence : uint8_t { kLow, kMedium, kHigh, kFull };

// The depth of the search that predicts one of `depth`. It keeps the parity, which sways scores.
constexpr int ProbeDepth(int depth) { return depth / 4 * 2 + depth % 2; }

// The usual gap between the scores of a deep and a shallow search of one position.
constexpr Score ProbeError(int empties, int depth, int probe_depth) {
  const Score from_distance = (depth - probe_depth) * kDisc / 6;
  const Score from_stage = (kSquareCount - empties) * kDisc / 16;
  return kDisc + from_distance + from_stage - probe_depth * kDisc / 10;
}

// How far outside the window a shallow score must lie to settle the matter.
constexpr Score ProbeMargin(Confidence confidence, int empties, int depth, int probe_depth) {
  constexpr std::array<int, 3> kTenthsOfError = {11, 17, 26};
  return ProbeError(empties, depth, probe_depth) * kTenthsOfError[static_cast<int>(confidence)] /
         10;
}

}  // namespace brett::othello
