// The evaluation's neural networks: two hidden layers over sparse inputs.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/hatt/rules/colours.h"

namespace brett::hatt {

// Each seat has two outputs: its value, and from here on its chance. See Prospect.
inline constexpr int kFirstChanceOutput = kColourCount;
inline constexpr int kOutputCount = 16;  // With padding to a whole vector.

inline constexpr int kWidthStep = 32;
inline constexpr int kMaxWidth = 512;

// For a hidden layer.
constexpr bool IsAllowedWidth(int width) {
  return width > 0 && width <= kMaxWidth && width % kWidthStep == 0;
}

struct Shape {
  int32_t input_count;
  int32_t first_width;
  int32_t second_width;
  int32_t output_count = kOutputCount;

  size_t ParameterCount() const {
    return static_cast<size_t>(input_count + 1) * first_width +
           static_cast<size_t>(first_width + 1) * second_width +
           static_cast<size_t>(second_width + 1) * output_count;
  }
};

// A row of biases, and then a row of weights for each input.
template <class Float>
struct Layer {
  Float* biases;
  int input_count;
  int width;

  Float* Row(int input) const { return biases + static_cast<ptrdiff_t>(input + 1) * width; }
  Layer Next(int next_width) const { return {Row(input_count), width, next_width}; }
};

template <class Float>
struct Layers {
  Layers(Float* parameters, const Shape& shape)
      : first{parameters, shape.input_count, shape.first_width},
        second(first.Next(shape.second_width)),
        last(second.Next(shape.output_count)) {}

  Layer<Float> first;
  Layer<Float> second;
  Layer<Float> last;
};

class Network {
 public:
  // All zeros.
  explicit Network(const Shape& shape) : shape_(shape), lines_(shape.ParameterCount() / kLine) {}

  const Shape& shape() const { return shape_; }
  std::span<float> parameters() { return {lines_[0].data(), lines_.size() * kLine}; }
  std::span<const float> parameters() const { return {lines_[0].data(), lines_.size() * kLine}; }
  Layers<float> layers() { return {lines_[0].data(), shape_}; }
  Layers<const float> layers() const { return {lines_[0].data(), shape_}; }

 private:
  static constexpr int kLine = 16;
  struct alignas(64) CacheLine : std::array<float, kLine> {};

  Shape shape_;
  std::vector<CacheLine> lines_;
};

// The inputs that are not zero. One may stand several times, and then counts as their sum.
struct Inputs {
  struct Entry {
    int index;
    float value;
  };
  static constexpr int kCapacity = 640;

  const Entry* begin() const { return entries.data(); }
  const Entry* end() const { return entries.data() + count; }

  std::array<Entry, kCapacity> entries;
  int count;
};

struct alignas(64) Activations {
  std::array<float, kMaxWidth> first;
  std::array<float, kMaxWidth> second;
  std::array<float, kOutputCount> logits;
};

}  // namespace brett::hatt
