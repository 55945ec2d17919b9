// The part of the network above its rows, in floating point: how it runs, and how it learns.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <span>

#include "engine/othello/eval/weights.h"
#include "engine/othello/training/floats.h"

BRETT_TARGET_BEGIN
namespace brett::othello::BRETT_TARGET {

inline constexpr float kHeadLimit = 8;

using Wide = Floats<kUnitCount>;
using Inputs = Floats<kInputCount>;
using Narrow = Floats<kHiddenCount>;

struct FloatRow {
  Wide values;
  Wide gates;

  void Add(const FloatRow& other, float factor = 1) {
    values.Add(other.values, factor);
    gates.Add(other.gates, factor);
  }

  // For a sum of rows: what its units give, and the slope of the loss at the sum, given theirs.
  Wide Fire() const { return values.Times(gates).Masked(values); }
  FloatRow PassBack(const Wide& unit_slopes) const {
    const Wide live = unit_slopes.Masked(values);
    return {.values = live.Times(gates), .gates = live.Times(values)};
  }
  float Square() const { return values.Dot(values) + gates.Dot(gates); }
};

// The sums of rows that the units read, or the slopes of the loss there.
struct Sums {
  FloatRow board;
  std::array<FloatRow, kCornerCount> corners;
};

using UnitSets = std::array<Wide, 2>;  // The same numbers as Inputs.

// The layers above the rows for one sample: what they give, or the slopes of the loss there.
struct Layers {
  Inputs units;
  Narrow hidden;
};

struct FloatOutput {
  Inputs from_units;
  Narrow from_hidden;
  Narrow bias;  // Only the first is used.

  float Run(const Layers& layers) const {
    return layers.units.Dot(from_units) + layers.hidden.Dot(from_hidden) + bias[0];
  }
  void PassBack(float slope, const Layers& layers, Layers& slopes, FloatOutput& gradient) const {
    slopes.units.Add(from_units, slope);
    slopes.hidden.Add(from_hidden.Masked(layers.hidden), slope);
    gradient.from_units.Add(layers.units, slope);
    gradient.from_hidden.Add(layers.hidden, slope);
    gradient.bias[0] += slope;
  }
};

struct FloatHead {
  FloatRow board_bias;
  FloatRow corner_bias;
  std::array<Inputs, kHiddenCount> hidden;
  Narrow hidden_bias;
  FloatOutput score;
  FloatOutput doubt;

  std::span<float> All() { return {reinterpret_cast<float*>(this), sizeof *this / sizeof(float)}; }
};

// A head, and what Adam keeps for it.
struct alignas(64) HeadInTraining {
  FloatHead weights;
  FloatHead gradient;
  std::array<Narrow, kInputCount> hidden_by_unit;  // Transposed, for the forward pass.
  FloatHead mean;
  FloatHead mean_square;
  int sample_count;

  void Transpose() {
    for (int i = 0; i < kInputCount; ++i) {
      for (int j = 0; j < kHiddenCount; ++j) hidden_by_unit[i][j] = weights.hidden[j][i];
    }
  }

  Layers Run(const Sums& sums) const {
    UnitSets sets = {sums.board.Fire()};
    for (const FloatRow& corner : sums.corners) sets[1].Add(corner.Fire());
    const auto units = std::bit_cast<Inputs>(sets);
    std::array<Narrow, 4> parts = {weights.hidden_bias};  // Four chains of additions overlap.
#pragma GCC unroll 64
    for (int i = 0; i < kInputCount; ++i) parts[i % 4].Add(hidden_by_unit[i], units[i]);
    for (int i = 1; i < 4; ++i) parts[0].Add(parts[i]);
    return {units, parts[0].Masked(parts[0])};
  }

  // Adds to the gradient, and returns the slopes of the loss at `sums`.
  Sums PassBack(float score_slope, float doubt_slope, const Layers& layers, const Sums& sums) {
    Layers slopes = {};
    weights.score.PassBack(score_slope, layers, slopes, gradient.score);
    weights.doubt.PassBack(doubt_slope, layers, slopes, gradient.doubt);
    gradient.hidden_bias.Add(slopes.hidden);
    for (int j = 0; j < kHiddenCount; ++j) {
      slopes.units.Add(weights.hidden[j], slopes.hidden[j]);
      gradient.hidden[j].Add(layers.units, slopes.hidden[j]);
    }
    const auto [board_units, corner_units] = std::bit_cast<UnitSets>(slopes.units);
    Sums at_sums;
    gradient.board_bias.Add(at_sums.board = sums.board.PassBack(board_units));
    for (int corner = 0; corner < kCornerCount; ++corner) {
      gradient.corner_bias.Add(at_sums.corners[corner] =
                                   sums.corners[corner].PassBack(corner_units));
    }
    return at_sums;
  }

  void Step(float rate) {
    for (size_t i = 0; i < weights.All().size(); ++i) {
      const float slope = gradient.All()[i];
      float& first = mean.All()[i];
      float& second = mean_square.All()[i];
      // The tiny terms keep a dead unit's numbers from becoming denormal, and slow.
      first += 0.1F * (slope - first) + 1e-20F;
      second += 0.01F * (slope * slope - second) + 1e-8F;
      const float moved = weights.All()[i] - rate * first / std::sqrt(second);
      weights.All()[i] = std::min(std::max(moved, -kHeadLimit), kHeadLimit);
    }
    gradient = {};
    Transpose();
  }
};

}  // namespace brett::othello::BRETT_TARGET
BRETT_TARGET_END
