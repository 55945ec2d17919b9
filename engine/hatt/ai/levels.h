// The named ways of playing below full strength.
#pragma once

#include <array>

#include "absl/strings/string_view.h"
#include "engine/hatt/ai/baselines.h"

namespace brett::hatt {

struct Level {
  absl::string_view name;
  int depth;
  // On this many turns in a hundred it plays as the baseline, instead of by its search.
  int baseline_percent;
  Baseline baseline;
};

// The lower levels err by attacking, which keeps a game lively and brings it to an end.
inline constexpr auto kLevels = std::to_array<Level>({
    {"1", 1, 100, Baseline::kGreedy},
    {"2", 1, 80, Baseline::kGreedy},
    {"3", 1, 60, Baseline::kGreedy},
    {"4", 1, 42, Baseline::kGreedy},
    {"5", 1, 27, Baseline::kGreedy},
    {"6", 1, 15, Baseline::kGreedy},
    {"7", 1, 6, Baseline::kGreedy},
    {"8", 1, 0, Baseline::kGreedy},
    {"9", 2, 0, Baseline::kGreedy},
    {"10", 3, 0, Baseline::kGreedy},
    {"random", 1, 100, Baseline::kRandom},
    {"greedy", 1, 100, Baseline::kGreedy},
    {"careful", 1, 100, Baseline::kCareful},
    {"sloppy", 1, 100, Baseline::kSloppy},
});

}  // namespace brett::hatt
