#include "engine/lab/othello/regression.h"

#include <cmath>
#include <numeric>

#include "engine/lab/parallel.h"

namespace brett::lab {
namespace {

using Vector = std::vector<float>;

float Predict(const Sample& sample, const Vector& weights) {
  std::array<float, 4> sums{};  // Independent sums keep the adder busy.
  for (size_t i = 0; i < sample.terms.size(); ++i) sums[i % 4] += weights[sample.terms[i]];
  return sums[0] + sums[1] + sums[2] + sums[3];
}

double Dot(const Vector& a, const Vector& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

// For each weight, the sum of `amount` over the samples that it is a term of.
template <class Amount>
Vector Spread(std::span<const Sample> samples, size_t weight_count, int thread_count,
              Amount amount) {
  std::vector<Vector> sums(thread_count, Vector(weight_count));
  RunOnThreads(thread_count, [&](int thread) {
    const size_t end = samples.size() * (thread + 1) / thread_count;
    for (size_t i = samples.size() * thread / thread_count; i < end; ++i) {
      const float share = amount(samples[i]);
      for (const int32_t term : samples[i].terms) sums[thread][term] += share;
    }
  });
  for (int thread = 1; thread < thread_count; ++thread) {
    for (size_t i = 0; i < weight_count; ++i) sums[0][i] += sums[thread][i];
  }
  return sums[0];
}

}  // namespace

Vector Regress(std::span<const Sample> samples, const Vector& prior,
               const RegressionOptions& options) {
  const size_t size = prior.size();
  const auto ridge = static_cast<float>(options.ridge);
  const auto spread = [&](auto amount) {
    return Spread(samples, size, options.thread_count, amount);
  };
  const Vector counts = spread([](const Sample&) { return 1.0F; });

  Vector weights = prior;
  Vector residual =
      spread([&](const Sample& sample) { return sample.value - Predict(sample, prior); });
  Vector direction(size);
  Vector scaled(size);
  double last_energy = 1;
  for (int iteration = 0; iteration < options.iteration_count; ++iteration) {
    for (size_t i = 0; i < size; ++i) scaled[i] = residual[i] / (counts[i] + ridge);
    const double energy = Dot(residual, scaled);
    if (energy == 0) break;
    const auto momentum = static_cast<float>(energy / last_energy);
    last_energy = energy;
    for (size_t i = 0; i < size; ++i) direction[i] = scaled[i] + momentum * direction[i];

    Vector curvature = spread([&](const Sample& sample) { return Predict(sample, direction); });
    for (size_t i = 0; i < size; ++i) curvature[i] += ridge * direction[i];
    const auto step = static_cast<float>(energy / Dot(direction, curvature));
    for (size_t i = 0; i < size; ++i) {
      weights[i] += step * direction[i];
      residual[i] -= step * curvature[i];
    }
  }
  return weights;
}

double RootMeanSquareError(std::span<const Sample> samples, const Vector& weights) {
  double sum = 0;
  for (const Sample& sample : samples) sum += std::pow(sample.value - Predict(sample, weights), 2);
  return samples.empty() ? 0 : std::sqrt(sum / static_cast<double>(samples.size()));
}

}  // namespace brett::lab
