// Solves Hatt over Hatt's small endings by value iteration.
#pragma once

#include <string>
#include <vector>

#include "absl/status/status.h"
#include "engine/hatt/ai/endings.h"

namespace brett::lab {

struct SolvedEndings {
  std::vector<float> values;  // By hatt::EndingIndex; a half where no position has the index.
  int position_count = 0;
  int sweep_count = 0;
};

// Starts from a shared win everywhere, and sweeps until no value moves by `tolerance`.
SolvedEndings SolveEndings(const hatt::Setup& setup, int strong, int weak, double tolerance);

// Solves the endings that are built in, and writes their file.
absl::Status WriteEndings(const std::string& path, int thread_count);

}  // namespace brett::lab
