#pragma once

#include <cstdint>

namespace brett {

// SplitMix64. Unlike the standard distributions, it gives the same numbers on every platform, and
// it costs nothing to seed.
class Random {
 public:
  explicit Random(uint64_t seed) : state_(seed) {}
  // One of many independent streams from one seed.
  Random(uint64_t seed, uint64_t stream) : state_(Random(Random(seed).Next() + stream).Next()) {}

  uint64_t Next() {
    uint64_t bits = state_ += 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
  }

  // From 0 to `count` - 1.
  int Below(int count) { return static_cast<int>((__uint128_t{Next()} * count) >> 64); }

  // In [0, 1).
  double Fraction() { return static_cast<double>(Next() >> 11) * 0x1p-53; }

 private:
  uint64_t state_;
};

}  // namespace brett
