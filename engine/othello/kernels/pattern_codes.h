// Reads the codes of all patterns of one kind off a board.
#pragma once

#include <algorithm>
#include <array>
#include <cstring>

#include "engine/othello/eval/patterns.h"
#include "engine/othello/kernels/vectors.h"

BRETT_TARGET_BEGIN
namespace brett::othello::BRETT_TARGET {

// The state of each square in binary: one bitboard for each bit, the highest first.
template <size_t kBits>
using Planes = std::array<Bitboard, kBits>;

#ifdef BRETT_TARGET_AVX512

// Two digits of every pattern: which squares they are, and what each counts.
struct alignas(64) DigitPairs {
  std::array<uint8_t, 64> squares;
  std::array<uint8_t, 64> values;
};

// For each register of codes, the highest digits first.
template <int kStates>
inline constexpr auto kDigitPairs = [] {
  using Pairs = std::array<DigitPairs, kStates == kDiscStates ? 5 : 3>;
  std::array<Pairs, (kPatternCount<kStates> + kShortsPerVector - 1) / kShortsPerVector> all{};
  for (int index = 0; index < kPatternCount<kStates>; ++index) {
    const Pattern& pattern = kPatterns<kStates>[index];
    Pairs& pairs = all[index / kShortsPerVector];
    for (int digit = 0; digit < pattern.shape.size(); ++digit) {
      DigitPairs& pair = pairs[pairs.size() - 1 - digit / 2];
      const int byte = 2 * (index % kShortsPerVector) + digit % 2;
      pair.squares[byte] = pattern.shape.At(digit, pattern.symmetry);
      pair.values[byte] = pattern.shape.PlaceValue(digit % 2);
    }
  }
  return all;
}();

// With a byte for each square, one permutation fetches two digits for a register of patterns.
template <int kStates, size_t kBits>
[[gnu::always_inline]] inline void ReadCodes(const Planes<kBits>& planes, Codes<kStates>& codes) {
  __m512i states = _mm512_setzero_si512();
#pragma GCC unroll 3
  for (size_t i = 0; i < kBits; ++i) {
    states |= _mm512_maskz_set1_epi8(planes[i], static_cast<char>(1 << (kBits - 1 - i)));
  }
#pragma GCC unroll 2
  for (size_t v = 0; v < kDigitPairs<kStates>.size(); ++v) {
    __m512i sum = _mm512_setzero_si512();
#pragma GCC unroll 5
    for (const DigitPairs& pair : kDigitPairs<kStates>[v]) {
      const __m512i digits =
          _mm512_maskz_permutexvar_epi8(~0ULL, _mm512_load_si512(&pair.squares), states);
      sum = _mm512_add_epi16(_mm512_mullo_epi16(sum, _mm512_set1_epi16(kStates * kStates)),
                             _mm512_maddubs_epi16(digits, _mm512_load_si512(&pair.values)));
    }
    std::memcpy(&codes[v * kShortsPerVector], &sum, std::min(sizeof sum, sizeof codes));
  }
}

#else

inline const auto& TableFor(const Codes<kDiscStates>& /*kind*/) { return kDiscCodesByRow; }
inline const auto& TableFor(const Codes<kAccessStates>& /*kind*/) { return kAccessCodesByRow; }

// Going row by row, not disc by disc, leaves no branch to mispredict.
template <int kStates, size_t kBits>
[[gnu::always_inline]] inline void ReadCodes(const Planes<kBits>& planes, Codes<kStates>& codes) {
#pragma GCC unroll 8
  for (int v = 0; v * kShortsPerVector < kPatternCount<kStates>; ++v) {
    Words sum = {};
#pragma GCC unroll 3
    for (const Bitboard plane : planes) {
      sum += sum;
#pragma GCC unroll 8
      for (int row = 0; row < 8; ++row) {
        sum += reinterpret_cast<const Words*>(&TableFor(codes)[row][plane >> (8 * row) & 0xff])[v];
      }
    }
    reinterpret_cast<Words*>(&codes)[v] = sum;
  }
}

#endif

}  // namespace brett::othello::BRETT_TARGET
BRETT_TARGET_END
