// What a position is worth to each colour, before the roll.
#pragma once

#include <array>

#include "engine/hatt/ai/cpu_path.h"
#include "engine/hatt/ai/weights.h"

namespace brett::hatt {

struct Prospect {
  // What moves are chosen by: the share of the win that Brett expects for that colour's side
  // against opponents like those it has met, discounted for each turn that it takes.
  Shares values{};
  // What is shown: each colour's share of the win if Brett plays them all, however long it takes.
  Shares chances{};

  void Add(const Prospect& other, float factor) {
    for (int colour = 0; colour < kColourCount; ++colour) {
      values[colour] += factor * other.values[colour];
      chances[colour] += factor * other.chances[colour];
    }
  }
  void Discount(float factor) {
    for (float& value : values) value *= factor;
  }
};

// A network's outputs as fractions: a sigmoid for each value, and a softmax over the chances.
using Outputs = std::array<float, size_t{2} * kColourCount>;
Outputs OutputsOf(const Activations& activations, int side_count);

class Evaluator {
 public:
  // `weights` must outlive the evaluator.
  Evaluator(const Weights& weights, const CpuPath& path) : weights_(&weights), path_(&path) {}

  // By the rules if the game is over. Partners get half of their side's chance each.
  Prospect Evaluate(const Setup& setup, const Position& position, int patience) const;

 private:
  const Weights* weights_;
  const CpuPath* path_;
};

}  // namespace brett::hatt
