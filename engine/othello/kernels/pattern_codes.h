// Reads the codes of all patterns of one kind off a board.
#pragma once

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

template <int kStates>
inline constexpr auto kDigitPairs = [] {
  std::array<DigitPairs, kStates == kDiscStates ? 5 : 3> pairs{};  // The highest digits first.
  for (int index = 0; index < kPatternCount<kStates>; ++index) {
    const Pattern& pattern = kPatterns<kStates>[index];
    for (int digit = 0; digit < pattern.shape.size(); ++digit) {
      DigitPairs& pair = pairs[pairs.size() - 1 - digit / 2];
      pair.squares[2 * index + digit % 2] = pattern.shape.At(digit, pattern.symmetry);
      pair.values[2 * index + digit % 2] = pattern.shape.PlaceValue(digit % 2);
    }
  }
  return pairs;
}();

// With a byte for each square, one permutation fetches two digits for all patterns.
template <int kStates, size_t kBits>
[[gnu::always_inline]] inline Codes<kStates> CodesOf(const Planes<kBits>& planes) {
  __m512i states = _mm512_setzero_si512();
#pragma GCC unroll 3
  for (size_t i = 0; i < kBits; ++i) {
    states |= _mm512_maskz_set1_epi8(planes[i], static_cast<char>(1 << (kBits - 1 - i)));
  }
  __m512i sum = _mm512_setzero_si512();
#pragma GCC unroll 5
  for (const DigitPairs& pair : kDigitPairs<kStates>) {
    const __m512i digits =
        _mm512_maskz_permutexvar_epi8(~0ULL, _mm512_load_si512(&pair.squares), states);
    sum = _mm512_add_epi16(_mm512_mullo_epi16(sum, _mm512_set1_epi16(kStates * kStates)),
                           _mm512_maddubs_epi16(digits, _mm512_load_si512(&pair.values)));
  }
  Codes<kStates> codes;
  std::memcpy(&codes, &sum, sizeof codes);
  return codes;
}

#else

inline const auto& TableFor(const Codes<kDiscStates>& /*kind*/) { return kDiscCodesByRow; }
inline const auto& TableFor(const Codes<kAccessStates>& /*kind*/) { return kAccessCodesByRow; }

// Going row by row, not disc by disc, leaves no branch to mispredict.
template <int kStates, size_t kBits>
[[gnu::always_inline]] inline Codes<kStates> CodesOf(const Planes<kBits>& planes) {
  using Vector = uint16_t __attribute__((vector_size(kVectorBytes), may_alias));
  Codes<kStates> codes;
#pragma GCC unroll 4
  for (size_t v = 0; v < sizeof codes / kVectorBytes; ++v) {
    Vector sum = {};
#pragma GCC unroll 3
    for (const Bitboard plane : planes) {
      sum += sum;
#pragma GCC unroll 8
      for (int row = 0; row < 8; ++row) {
        sum += reinterpret_cast<const Vector*>(&TableFor(codes)[row][plane >> (8 * row) & 0xff])[v];
      }
    }
    reinterpret_cast<Vector*>(&codes)[v] = sum;
  }
  return codes;
}

#endif

}  // namespace brett::othello::BRETT_TARGET
BRETT_TARGET_END
