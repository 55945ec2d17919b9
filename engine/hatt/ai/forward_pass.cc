// Compiled once for each instruction set.
#include <cstring>

#include "engine/core/target.h"
#include "engine/hatt/ai/network.h"

BRETT_TARGET_BEGIN
namespace brett::hatt::BRETT_TARGET {
namespace {

using Floats = float __attribute__((vector_size(BRETT_VECTOR_BYTES), may_alias));

template <int kRows, int kWidth>
std::array<float, kWidth> Apply(const Network::Layer<kRows, kWidth>& layer,
                                const Sparse<kRows>& inputs) {
  // Unrolled, so that the sums stay in registers.
  constexpr int kVectors = kWidth * sizeof(float) / sizeof(Floats);
  Floats sums[kVectors];  // NOLINT(modernize-avoid-c-arrays): a template would drop may_alias.
#pragma GCC unroll 24
  for (int i = 0; i < kVectors; ++i) sums[i] = reinterpret_cast<const Floats*>(&layer.biases)[i];
  for (const auto& input : inputs) {
    const auto* row = reinterpret_cast<const Floats*>(&layer.rows[input.index]);
#pragma GCC unroll 24
    for (int i = 0; i < kVectors; ++i) sums[i] += row[i] * input.value;
  }
  std::array<float, kWidth> outputs;
#pragma GCC unroll 24
  for (int i = 0; i < kVectors; ++i) {
    const Floats sum = sums[i];
    std::memcpy(&outputs[i * kWidth / kVectors], &sum, sizeof sum);
  }
  return outputs;
}

void Forward(const Network& network, const Inputs& inputs, Activations& out) {
  out.first.KeepPositive(Apply(network.first, inputs));
  out.second.KeepPositive(Apply(network.second, out.first));
  out.logits = Apply(network.last, out.second);
}

}  // namespace

extern const ForwardPass kForwardPass = &Forward;

}  // namespace brett::hatt::BRETT_TARGET
BRETT_TARGET_END
