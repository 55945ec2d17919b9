// Gradient descent for the network.
#pragma once

#include <memory>
#include <span>

#include "engine/core/random.h"
#include "engine/hatt/ai/evaluator.h"

namespace brett::lab {

// All of a network's numbers in a row.
std::span<float> ParametersOf(hatt::Network& network);

std::unique_ptr<hatt::Network> RandomNetwork(Random random);

// Adam, on the cross-entropy between the network's chances and a target.
class Optimiser {
 public:
  explicit Optimiser(hatt::ForwardPass forward) : forward_(forward) {}

  // Adds one example to the next step, and returns its squared error. `target` is by seat.
  float Learn(const hatt::Network& network, const hatt::Inputs& inputs, int side_count,
              const std::array<float, hatt::kColourCount>& target);

  void Step(hatt::Network& network, float rate);

 private:
  hatt::ForwardPass forward_;
  std::unique_ptr<hatt::Network> gradient_ = std::make_unique<hatt::Network>();
  std::unique_ptr<hatt::Network> momentum_ = std::make_unique<hatt::Network>();
  std::unique_ptr<hatt::Network> variance_ = std::make_unique<hatt::Network>();
  int step_count_ = 0;
};

}  // namespace brett::lab
