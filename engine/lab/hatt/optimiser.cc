#include "engine/lab/hatt/optimiser.h"

#include <cmath>

namespace brett::lab {
namespace {

using hatt::Network;

template <int kRows, int kWidth>
void Scatter(Network::Layer<kRows, kWidth>& layer, double spread, Random& random) {
  for (auto& row : layer.rows) {
    for (float& weight : row) weight = static_cast<float>(spread * (2 * random.Fraction() - 1));
  }
}

template <int kWidth>
using Errors = std::array<float, static_cast<size_t>(kWidth)>;

// `errors` is a copy, so that the compiler knows that it overlaps nothing and uses vectors.
template <int kRows, int kWidth>
void AddGradient(const hatt::Sparse<kRows>& inputs, const Errors<kWidth> errors,
                 Network::Layer<kRows, kWidth>& gradient) {
  for (int i = 0; i < kWidth; ++i) gradient.biases[i] += errors[i];
  for (const auto [index, value] : inputs) {
    for (int i = 0; i < kWidth; ++i) gradient.rows[index][i] += value * errors[i];
  }
}

// The errors of a layer's inputs. Those that were zero had no effect, and get none.
template <int kRows, int kWidth>
Errors<kRows> PassBack(const Network::Layer<kRows, kWidth>& layer,
                       const hatt::Sparse<kRows>& inputs, const Errors<kWidth>& errors) {
  Errors<kRows> earlier{};
  for (const auto& input : inputs) {
    std::array<float, 4> sums{};
    for (int i = 0; i < kWidth; i += 4) {
      for (int lane = 0; lane < 4; ++lane)
        sums[lane] += layer.rows[input.index][i + lane] * errors[i + lane];
    }
    earlier[input.index] = sums[0] + sums[1] + sums[2] + sums[3];
  }
  return earlier;
}

}  // namespace

std::span<float> ParametersOf(Network& network) {
  return {reinterpret_cast<float*>(&network), sizeof network / sizeof(float)};
}

std::unique_ptr<Network> RandomNetwork(Random random) {
  auto network = std::make_unique<Network>();
  Scatter(network->first, 0.2, random);
  Scatter(network->second, 0.2, random);
  Scatter(network->last, 0.05, random);
  return network;
}

float Optimiser::Learn(const Network& network, const hatt::Inputs& inputs, int side_count,
                       const std::array<float, hatt::kColourCount>& target) {
  hatt::Activations activations;
  forward_(network, inputs, activations);
  const auto chances = hatt::Softmax(activations, side_count);
  Errors<Network::kOutputs> errors{};
  float squared_error = 0;
  for (int seat = 0; seat < side_count; ++seat) {
    errors[seat] = chances[seat] - target[seat];
    squared_error += errors[seat] * errors[seat];
  }
  const auto second_errors = PassBack(network.last, activations.second, errors);
  AddGradient(activations.second, errors, gradient_->last);
  AddGradient(activations.first, second_errors, gradient_->second);
  AddGradient(inputs, PassBack(network.second, activations.first, second_errors), gradient_->first);
  return squared_error;
}

void Optimiser::Step(Network& network, float rate) {
  constexpr float kMomentumDecay = 0.9F;
  constexpr float kVarianceDecay = 0.999F;
  // Keeps the averages of an unused weight from shrinking to denormals, which are very slow.
  constexpr float kTiny = 1e-12F;
  // The variance starts at zero, so it is too low at first.
  rate *= std::sqrt(1 - std::pow(kVarianceDecay, static_cast<float>(++step_count_)));
  const std::span<float> weights = ParametersOf(network);
  const std::span<float> gradient = ParametersOf(*gradient_);
  const std::span<float> momentum = ParametersOf(*momentum_);
  const std::span<float> variance = ParametersOf(*variance_);
  for (size_t i = 0; i < weights.size(); ++i) {
    momentum[i] = kMomentumDecay * momentum[i] + (1 - kMomentumDecay) * gradient[i] + kTiny;
    variance[i] =
        kVarianceDecay * variance[i] + (1 - kVarianceDecay) * gradient[i] * gradient[i] + kTiny;
    weights[i] -= rate * momentum[i] / (std::sqrt(variance[i]) + 1e-3F);
    gradient[i] = 0;
  }
}

}  // namespace brett::lab
