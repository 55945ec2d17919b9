#pragma once

#include <cstdint>
#include <span>
#include <utility>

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

  // True so many times in a hundred. A certain answer draws no number.
  bool Percent(int percent) { return percent > 0 && (percent >= 100 || Below(100) < percent); }

  // In [0, 1).
  double Fraction() { return static_cast<double>(Next() >> 11) * 0x1p-53; }

  template <class T>
  void Shuffle(std::span<T> items) {
    for (size_t left = items.size(); left > 1; --left)
      std::swap(items[left - 1], items[Next() % left]);
  }

 private:
  uint64_t state_;
};

}  // namespace brett
