// Trains Othello's network on self-play games.
#pragma once

#include <cstdint>
#include <ostream>
#include <string>
#include <vector>

#include "absl/status/status.h"

namespace brett::othello {

struct TrainingOptions {
  std::vector<std::string> corpus_files;
  std::string out;
  std::string weights_file;  // To go on from; see LoadOthelloWeights. Empty for a new network.
  // What the learner knew at the end of an earlier run, if that is to go on; and where to keep
  // that.
  std::string old_state_file;
  std::string new_state_file;
  // How far a position's label trusts what happened later over the search made there: TD(lambda).
  double lambda = 0.7;
  int epoch_count = 4;
  double pace = 1;  // The learning rate at the start. It falls to zero.
  int calibration_positions = 1000;
  int thread_count = 1;
  uint64_t seed = 1;
};

// Prints the error on the games trained on and, with the rounded network, on games held out. Then
// calibrates the network and writes it.
absl::Status Train(const TrainingOptions& options, std::ostream& out);

}  // namespace brett::othello
