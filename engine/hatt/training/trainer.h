// Trains Hatt over Hatt's networks by play, in seasons. docs/training.md has the method.
#pragma once

#include <cstdint>
#include <ostream>
#include <string>

#include "absl/status/status.h"

namespace brett::hatt {

struct TrainingOptions {
  std::string out;
  std::string work_folder;   // Keeps each season's weights, so that a run can go on; may be empty.
  std::string weights_file;  // To go on from; empty to start from random weights.
  std::string victim_file;   // If given, it trains only to beat these weights, one against one.
  std::string table_file;    // Solved endings to learn from; see TwoHatsEach.
  bool duels_only = false;   // Leaves all networks but that for plain duels as they are.
  int game_count = 100'000;
  int season_count = 20;
  int first_width = 192;
  int second_width = 32;
  double lambda = 0.5;
  double first_rate = 1e-3;  // The learning rate falls geometrically from one to the other.
  double last_rate = 8e-5;
  int thread_count = 1;
  uint64_t seed = 1;
};

// Writes the weights after each season. A seed gives the same weights on any number of threads, and
// however often the run is stopped and started.
absl::Status Train(const TrainingOptions& options, std::ostream& out);

}  // namespace brett::hatt
