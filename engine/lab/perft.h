#pragma once

#include <ostream>
#include <string>

#include "absl/status/status.h"
#include "engine/core/registry.h"

namespace brett::lab {

struct PerftOptions {
  int depth = 1;
  std::string rules;
  std::string position;
};

// Prints the speed, and then the number of leaves alone on the last line.
absl::Status Perft(const Registry& registry, const PerftOptions& options, std::ostream& out);

}  // namespace brett::lab
