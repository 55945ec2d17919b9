// A fixed set of searches. Their total node count is the signature of the search: it is the same on
// every CPU, and moves with any change to what the search does.
#pragma once

#include <ostream>

#include "absl/status/statusor.h"
#include "engine/core/registry.h"

namespace brett::lab {

// Prints a line for each search, then the speed, and the signature last.
absl::Status Bench(const Registry& registry, std::ostream& out);

}  // namespace brett::lab
