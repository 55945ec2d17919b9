// Solves the small endings that are built in.
#pragma once

#include <ostream>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "engine/hatt/ai/endings.h"

namespace brett::hatt {

struct SolvedEndings {
  std::vector<float> values;  // By EndingIndex; a half where no position has the index.
  int position_count = 0;
  int sweep_count = 0;
};

SolvedEndings SolveEndings(const Setup& setup, int strong, int weak, double tolerance);

// Solves them all, and writes their file.
absl::Status WriteEndings(const std::string& path, int thread_count, std::ostream& out);

}  // namespace brett::hatt
