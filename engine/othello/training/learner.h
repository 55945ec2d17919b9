// The network of eval/weights.h in floating point, and gradient descent on it.
#pragma once

#include <memory>
#include <span>

#include "engine/core/simd.h"
#include "engine/othello/eval/weights.h"
#include "engine/othello/training/samples.h"

namespace brett::othello {

class Learner {
 public:
  virtual ~Learner() = default;

  // Takes a step for each sample, in order. A `pace` of 1 suits a new network. Returns the sum of
  // the squared errors, in discs, that it met.
  virtual double Learn(std::span<const Sample> samples, float pace) = 0;

  // For a learner that has taken no step yet. Makes its steps as careful as if it had already met
  // these samples so many times.
  virtual void Recall(std::span<const Sample> samples, float times) = 0;

  // Writes the network, rounded, and leaves the calibration as it is.
  virtual void Export(Weights& weights) const = 0;

  // All that it knows, unrounded and with the optimisers' memory, for saving and restoring. It is
  // laid out alike on every CPU path.
  virtual std::span<char> State() = 0;
};

// Goes on from `start`, or begins at random if that is null. Every CPU path learns the same.
std::unique_ptr<Learner> NewLearner(Simd simd, const Weights* start, uint64_t seed);

}  // namespace brett::othello
