// Compiled once for each instruction set.
#include <cmath>
#include <utility>

#include "engine/hatt/ai/layer_kernels.h"
#include "engine/hatt/training/optimiser.h"

BRETT_TARGET_BEGIN
namespace brett::hatt::BRETT_TARGET {
namespace {

[[gnu::always_inline]] inline void AddScaled(float* sums, const float* terms, float factor,
                                             int width) {
#pragma GCC unroll 4
  for (int v = 0; v < width / kLanes; ++v) Vectors(sums)[v] += Vectors(terms)[v] * factor;
}

void AddDenseGradient(Layer<float> gradient, const float* inputs, const float* errors) {
  for (int v = 0; v < gradient.width / kLanes; ++v) {
    const Floats error = Vectors(errors)[v];
    Vectors(gradient.biases)[v] += error;
#pragma GCC unroll 4
    for (int input = 0; input < gradient.input_count; ++input) {
      Vectors(gradient.Row(input))[v] += error * inputs[input];
    }
  }
}

void Transpose(Layer<float> from, Layer<float> to) {
  for (int input = 0; input < from.input_count; ++input) {
    for (int unit = 0; unit < from.width; ++unit) to.Row(unit)[input] = from.Row(input)[unit];
  }
}

class Adam final : public Optimiser {
 public:
  Adam(const CpuPath& path, Network& network) : path_(path), network_(network) {}

  double Learn(std::span<const Lesson* const> batch, float rate) override {
    Transpose(network_.layers().last, mirror_.layers().first);
    Transpose(network_.layers().second, mirror_.layers().second);
    double squared_errors = 0;
    for (size_t i = 0; i < batch.size(); ++i) {
      const auto* next = reinterpret_cast<const char*>(batch[(i + 1) % batch.size()]);
      for (size_t byte = 0; byte < sizeof(Lesson); byte += 64) __builtin_prefetch(next + byte);
      squared_errors += AddGradient(*batch[i]);
    }
    Step(rate);
    return squared_errors;
  }

 private:
  float AddGradient(const Lesson& lesson) {
    const Setup& setup = *lesson.setup;
    const Seating seating = SeatingOf(setup, lesson.position);
    Inputs inputs;
    Activations seen;
    path_.describe(setup, lesson.position, seating, lesson.patience, inputs);
    RunNetwork(network_, inputs, seen);

    const Outputs outputs = OutputsOf(seen, seating.side_count);
    Activations errors;
    errors.logits = {};
    for (int seat = 0; seat < seating.side_count; ++seat) {
      const int colour = seating.colours[seat];
      if (Has(lesson.valued, colour)) {
        errors.logits[seat] = outputs[seat] - lesson.target.values[colour];
      }
      if (lesson.has_chances) {
        errors.logits[kFirstChanceOutput + seat] =
            outputs[kFirstChanceOutput + seat] -
            ShareOf(lesson.target.chances, setup.SideOf(colour));
      }
    }
    PassBack(inputs, seen, errors);
    float squared_error = 0;
    for (const float error : errors.logits) squared_error += error * error;
    return squared_error;
  }

  void PassBack(const Inputs& inputs, const Activations& seen, Activations& errors) {
    const Layers<const float> back = std::as_const(mirror_).layers();
    RunDenseLayer<2>(back.first, errors.logits.data(), errors.second.data());
    Gate(errors.second.data(), seen.second.data(), back.first.width);
    RunDenseLayer<2>(back.second, errors.second.data(), errors.first.data());
    Gate(errors.first.data(), seen.first.data(), back.second.width);

    const auto [first, second, last] = gradient_.layers();
    AddDenseGradient(last, seen.second.data(), errors.logits.data());
    AddDenseGradient(second, seen.first.data(), errors.second.data());
    AddScaled(first.biases, errors.first.data(), 1, first.width);
    for (const auto [index, value] : inputs) {
      AddScaled(first.Row(index), errors.first.data(), value, first.width);
    }
  }

  void Step(float rate) {
    constexpr float kMomentumDecay = 0.9F;
    constexpr float kVarianceDecay = 0.999F;
    // Keeps the averages of an unused weight from shrinking to denormals, which are very slow.
    constexpr float kTiny = 1e-12F;
    // The variance starts at zero, so it is too low at first.
    missing_variance_ *= missing_variance_ > kTiny ? kVarianceDecay : 0;
    rate *= std::sqrt(1 - missing_variance_);
    const std::span<float> weights = network_.parameters();
    float* __restrict const gradient = gradient_.parameters().data();
    float* __restrict const momentum = momentum_.parameters().data();
    float* __restrict const variance = variance_.parameters().data();
    const auto first_layer_size =
        static_cast<size_t>(network_.layers().second.biases - weights.data());
    // Each upper unit sums many inputs of one sign, so a full step would soon switch it off for
    // good.
    const float upper_rate = rate / 6;
    for (size_t i = 0; i < weights.size(); ++i) {
      momentum[i] = kMomentumDecay * momentum[i] + (1 - kMomentumDecay) * gradient[i] + kTiny;
      variance[i] =
          kVarianceDecay * variance[i] + (1 - kVarianceDecay) * gradient[i] * gradient[i] + kTiny;
      weights[i] -= (i < first_layer_size ? rate : upper_rate) * momentum[i] /
                    (std::sqrt(variance[i]) + 1e-3F);
      gradient[i] = 0;
    }
  }

  const CpuPath& path_;
  Network& network_;
  const Shape shape_ = network_.shape();
  Network gradient_{shape_};
  Network momentum_{shape_};
  Network variance_{shape_};
  // The two upper layers transposed, which takes errors from the outputs back to the first layer.
  Network mirror_{{shape_.output_count, shape_.second_width, shape_.first_width}};
  float missing_variance_ = 1;
};

}  // namespace

std::unique_ptr<Optimiser> NewAdam(const CpuPath& path, Network& network) {
  return std::make_unique<Adam>(path, network);
}

}  // namespace brett::hatt::BRETT_TARGET
BRETT_TARGET_END
