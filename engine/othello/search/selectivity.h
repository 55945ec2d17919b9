// How boldly the search skips moves that a shallow look says cannot matter (Multi-ProbCut).
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "engine/othello/eval/weights.h"
#include "engine/othello/score.h"

namespace brett::othello {

// Rising caution. Only kFull proves anything.
enum class Confidence : uint8_t { kLowest, kLow, kMedium, kHigh, kHighest, kFull };

// What Limits.selectivity calls them: the customary steps of Othello programs.
inline constexpr std::array<int, 6> kConfidencePercents = {73, 87, 95, 98, 99, 100};

constexpr int PercentOf(Confidence confidence) {
  return kConfidencePercents[static_cast<int>(confidence)];
}

// The least confidence that reaches `percent`, which is at most 100.
constexpr Confidence ConfidenceFor(int percent) {
  uint8_t index = 0;
  while (kConfidencePercents[index] < percent) ++index;
  return Confidence{index};
}

// The standard deviation of a prediction in one position.
constexpr Score ErrorAt(Doubt doubt, Score usual_error) {
  return usual_error * doubt >> kDoubtBits;
}

// How far outside the window a prediction with the standard deviation `error` must lie to settle
// the matter. Not for kFull.
constexpr Score NominalMargin(Confidence confidence, Score error) {
  constexpr std::array<int, 5> kSixteenths = {18, 24, 32, 42, 58};
  return error * kSixteenths[static_cast<int>(confidence)] >> 4;
}

// Matches favour narrower margins after a shallow search.
constexpr Score ProbCutMargin(Confidence confidence, Score error) {
  return NominalMargin(confidence, error) * 7 / 8;
}

// On the network's word alone they favour wider ones, the more so the larger the tree at stake. A
// mover who is ahead needs only one move to stay there, and so is believed sooner.
struct CutMargins {
  Score above;
  Score below;
};
constexpr CutMargins StaticCutMargins(Confidence confidence, Score error, int depth, bool solving) {
  const int sixty_fourths = solving ? 140 : 91 + 9 * std::min(depth, 16);
  const Score margin = NominalMargin(confidence, error) * sixty_fourths >> 6;
  return {margin * 3 / 4, margin * 5 / 4};
}

inline constexpr int kLeastProbCutDepth = 6;

// The depth of the search that predicts one of `depth`. A change calls for a new calibration.
constexpr int ProbCutDepth(int depth, int empties) {
  return depth == empties ? depth / 4 : (2 * depth + 1) / 5;
}

}  // namespace brett::othello
