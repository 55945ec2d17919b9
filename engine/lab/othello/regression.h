// Ridge regression where each sample is the sum of a few weights.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/othello/eval/patterns.h"

namespace brett::lab {

struct Sample {
  std::array<int32_t, othello::kPatternCount + 1> terms;  // The weights that add up to it.
  float value;
};

struct RegressionOptions {
  double ridge = 40;  // How many samples' worth of pull each weight feels towards its prior.
  int iteration_count = 40;
  int thread_count = 1;
};

// Minimises squared error + ridge * |weights - prior|^2 by preconditioned conjugate gradients.
std::vector<float> Regress(std::span<const Sample> samples, const std::vector<float>& prior,
                           const RegressionOptions& options);

double RootMeanSquareError(std::span<const Sample> samples, const std::vector<float>& weights);

}  // namespace brett::lab
