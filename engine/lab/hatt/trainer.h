// Trains Hatt over Hatt's network by temporal-difference learning.
#pragma once

#include <cstdint>
#include <string>

#include "absl/status/status.h"

namespace brett::lab {

struct HattTrainingOptions {
  std::string out;
  std::string weights_file;  // To go on from; empty to start from random weights.
  int game_count = 100'000;
  double lambda = 0.97;
  double first_rate = 1e-3;  // The learning rate falls geometrically from one to the other.
  double last_rate = 5e-5;
  int thread_count = 1;
  uint64_t seed = 1;
};

// Writes the weights now and then, and at the end.
absl::Status TrainHatt(const HattTrainingOptions& options);

}  // namespace brett::lab
