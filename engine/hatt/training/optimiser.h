// Gradient descent on one network.
#pragma once

#include <memory>
#include <span>

#include "engine/hatt/ai/evaluator.h"

namespace brett::hatt {

// What a network should say of a position.
struct Lesson {
  const Setup* setup;
  Position position;  // Before the roll.
  int patience;
  Prospect target;
  ColourSet valued;  // The colours whose values it teaches.
  bool has_chances;
};

// Adam, on the cross-entropy between the outputs and their targets.
class Optimiser {
 public:
  virtual ~Optimiser() = default;

  // Takes one step, and returns the sum of the squared errors that it met.
  virtual double Learn(std::span<const Lesson* const> batch, float rate) = 0;
};

// `network` must outlive it. Every CPU path learns the same.
std::unique_ptr<Optimiser> NewOptimiser(Simd simd, Network& network);

}  // namespace brett::hatt
