// The evaluation's neural network: two small hidden layers over sparse inputs.
#pragma once

#include <array>
#include <cstdint>

#include "engine/core/simd.h"

namespace brett::hatt {

// This struct, byte for byte, is the payload of a weights file. Each layer has a row of weights for
// each of its inputs.
struct Network {
  static constexpr absl::string_view kGame = "hatt";
  static constexpr int kFormatVersion = 1;
  static constexpr int kInputs = 256;
  static constexpr int kFirstWidth = 96;
  static constexpr int kSecondWidth = 32;
  static constexpr int kOutputs = 8;  // One for each seat, and padding to a whole vector.

  template <int kRows, int kWidth>
  struct alignas(32) Layer {
    std::array<float, kWidth> biases;
    std::array<std::array<float, kWidth>, kRows> rows;
  };

  Layer<kInputs, kFirstWidth> first;
  Layer<kFirstWidth, kSecondWidth> second;
  Layer<kSecondWidth, kOutputs> last;
};

// The values of a layer that are above zero.
template <int kSize>
struct Sparse {
  struct Entry {
    int index;
    float value;
  };

  // It has no branch, since one could not be predicted.
  void KeepPositive(const std::array<float, kSize>& values) {
    int kept = 0;
    for (int i = 0; i < kSize; ++i) {
      entries[kept] = {i, values[i]};
      kept += values[i] > 0 ? 1 : 0;
    }
    count = kept;
  }
  const Entry* begin() const { return entries.data(); }
  const Entry* end() const { return entries.data() + count; }

  std::array<Entry, kSize + 1> entries;
  int count = 0;
};

using Inputs = Sparse<Network::kInputs>;

struct Activations {
  Sparse<Network::kFirstWidth> first;
  Sparse<Network::kSecondWidth> second;
  std::array<float, Network::kOutputs> logits;
};

// Every CPU path adds in the same order, and so gives the same bits.
using ForwardPass = void (*)(const Network& network, const Inputs& inputs, Activations& out);

ForwardPass ForwardPassFor(Simd simd);

}  // namespace brett::hatt
