// A fixed number of floats, with arithmetic that the compiler can vectorise.
#pragma once

#include <array>

#include "engine/othello/kernels/vectors.h"

BRETT_TARGET_BEGIN
namespace brett::othello::BRETT_TARGET {

template <int kSize>
struct Floats {
  using Vector = float __attribute__((vector_size(kVectorBytes)));
  static constexpr int kVectorCount = kSize / kIntsPerVector;
  std::array<Vector, kVectorCount> vectors;

  float& operator[](int i) { return reinterpret_cast<float*>(vectors.data())[i]; }
  float operator[](int i) const { return reinterpret_cast<const float*>(vectors.data())[i]; }

  void Add(const Floats& other, float factor = 1) {
#pragma GCC unroll 16
    for (int v = 0; v < kVectorCount; ++v) vectors[v] += other.vectors[v] * factor;
  }
  void Clamp(float limit) {
#pragma GCC unroll 16
    for (Vector& vector : vectors) {
      vector = vector < limit ? vector : limit;
      vector = vector > -limit ? vector : -limit;
    }
  }
  Floats Times(const Floats& other) const {
    Floats products;
#pragma GCC unroll 16
    for (int v = 0; v < kVectorCount; ++v) products.vectors[v] = vectors[v] * other.vectors[v];
    return products;
  }
  // Zero wherever `mask` is not positive.
  Floats Masked(const Floats& mask) const {
    Floats result;
#pragma GCC unroll 16
    for (int v = 0; v < kVectorCount; ++v) result.vectors[v] = mask.vectors[v] > 0 ? vectors[v] : 0;
    return result;
  }
  // Adds in the same order whatever the width of a vector.
  float Dot(const Floats& other) const {
    const Floats products = Times(other);
    using Four = float __attribute__((vector_size(16), may_alias));
    Four sum = {};
#pragma GCC unroll 16
    for (int i = 0; i < kSize / 4; ++i) sum += reinterpret_cast<const Four*>(&products)[i];
    return (sum[0] + sum[1]) + (sum[2] + sum[3]);
  }
};

}  // namespace brett::othello::BRETT_TARGET
BRETT_TARGET_END
