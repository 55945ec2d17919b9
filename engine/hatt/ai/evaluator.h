// Each colour's chance to win from a position, before the roll.
#pragma once

#include "engine/hatt/ai/features.h"
#include "engine/hatt/ai/network.h"

namespace brett::hatt {

// A chance for each of the first `side_count` seats.
std::array<float, kColourCount> Softmax(const Activations& activations, int side_count);

class Evaluator {
 public:
  // `network` must outlive the evaluator.
  Evaluator(const Network& network, ForwardPass forward) : network_(network), forward_(forward) {}

  // By the rules if the game is over, from the tables if they cover it, and else by the network.
  // Partners get half of their side's chance each. See FeaturesOf for `hero`.
  Shares Evaluate(const Setup& setup, const Position& position, ColourSet hero) const;

 private:
  const Network& network_;
  ForwardPass forward_;
};

}  // namespace brett::hatt
