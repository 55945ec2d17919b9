// Fits Othello's pattern weights to self-play games.
#pragma once

#include <string>
#include <vector>

#include "absl/status/status.h"
#include "engine/lab/othello/regression.h"

namespace brett::lab {

struct TrainingOptions {
  std::vector<std::string> corpus_files;
  std::string out;
  // How far a position's label trusts what happened later over the search made there: TD(lambda).
  double lambda = 0.8;
  RegressionOptions regression;
};

// Prints each phase's error on the games trained on and on games held out.
absl::Status Train(const TrainingOptions& options);

}  // namespace brett::lab
