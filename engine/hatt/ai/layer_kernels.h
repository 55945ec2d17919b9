// Runs a layer with the vectors of the instruction set being compiled. Every CPU path adds in the
// same order, and so gives the same bits.
#pragma once

#include <array>

#include "engine/hatt/ai/network.h"
#include "engine/support/target.h"

BRETT_TARGET_BEGIN
namespace brett::hatt::BRETT_TARGET {

#ifdef BRETT_TARGET_AVX512
inline constexpr int kLanes = 16;
#else
inline constexpr int kLanes = BRETT_VECTOR_BYTES / sizeof(float);
#endif

using Floats = float __attribute__((vector_size(kLanes * sizeof(float))));

inline const Floats* Vectors(const float* aligned) {
  return reinterpret_cast<const Floats*>(aligned);
}
inline Floats* Vectors(float* aligned) { return reinterpret_cast<Floats*>(aligned); }

// Sums as many columns at a time as stay in registers, beginning at `column`.
template <int kVectors = 8>
[[gnu::always_inline]] inline void RunSparseLayer(Layer<const float> layer, const Inputs& inputs,
                                                  float* out, int column = 0) {
  for (; column + kVectors * kLanes <= layer.width; column += kVectors * kLanes) {
    std::array<Floats, kVectors> sums;
#pragma GCC unroll 8
    for (int v = 0; v < kVectors; ++v) sums[v] = Vectors(layer.biases + column)[v];
    for (const auto [index, value] : inputs) {
#pragma GCC unroll 8
      for (int v = 0; v < kVectors; ++v) sums[v] += Vectors(layer.Row(index) + column)[v] * value;
    }
#pragma GCC unroll 8
    for (int v = 0; v < kVectors; ++v) Vectors(out + column)[v] = sums[v];
  }
  if constexpr (kVectors > 2) RunSparseLayer<kVectors - 2>(layer, inputs, out, column);
}

// The layer is a multiple of `kVectors` wide. Four sums take turns, so that their additions
// overlap.
template <int kVectors>
[[gnu::always_inline]] inline void RunDenseLayer(Layer<const float> layer, const float* inputs,
                                                 float* out) {
  for (int column = 0; column < layer.width; column += kVectors * kLanes) {
    std::array<std::array<Floats, 4>, kVectors> sums = {};
    for (int input = 0; input < layer.input_count; input += 4) {
#pragma GCC unroll 8
      for (int i = 0; i < 4 * kVectors; ++i) {
        const int row = input + i / kVectors;
        sums[i % kVectors][i / kVectors] +=
            Vectors(layer.Row(row) + column)[i % kVectors] * inputs[row];
      }
    }
#pragma GCC unroll 2
    for (int v = 0; v < kVectors; ++v) {
      Vectors(out + column)[v] =
          (sums[v][0] + sums[v][1]) + (sums[v][2] + sums[v][3]) + Vectors(layer.biases + column)[v];
    }
  }
}

// Sets `values` to zero wherever `gate` is not positive.
[[gnu::always_inline]] inline void Gate(float* values, const float* gate, int width) {
  for (int v = 0; v < width / kLanes; ++v) {
    Vectors(values)[v] = Vectors(gate)[v] > 0 ? Vectors(values)[v] : 0;
  }
}

inline void RunNetwork(const Network& network, const Inputs& inputs, Activations& out) {
  const auto [first, second, last] = network.layers();
  RunSparseLayer(first, inputs, out.first.data());
  Gate(out.first.data(), out.first.data(), first.width);
  RunDenseLayer<2>(second, out.first.data(), out.second.data());
  Gate(out.second.data(), out.second.data(), second.width);
  RunDenseLayer<1>(last, out.second.data(), out.logits.data());
}

}  // namespace brett::hatt::BRETT_TARGET
BRETT_TARGET_END
