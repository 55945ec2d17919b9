// The widest integer vectors of the instruction set being compiled, for the evaluation.
#pragma once

#include <cstdint>

#include "engine/support/target.h"

#if defined(BRETT_TARGET_AVX512) || defined(BRETT_TARGET_AVX2)
#include <immintrin.h>
#elif defined(BRETT_TARGET_NEON)
#include <arm_neon.h>
#endif

BRETT_TARGET_BEGIN
namespace brett::othello::BRETT_TARGET {

#if defined(BRETT_TARGET_AVX512)
inline constexpr int kVectorBytes = 64;
#else
inline constexpr int kVectorBytes = BRETT_VECTOR_BYTES;
#endif

using Shorts = int16_t __attribute__((vector_size(kVectorBytes)));
using Words = uint16_t __attribute__((vector_size(kVectorBytes)));
using Ints = int32_t __attribute__((vector_size(kVectorBytes)));
inline constexpr int kShortsPerVector = kVectorBytes / 2;
inline constexpr int kIntsPerVector = kVectorBytes / 4;

// MultiplyFractions gives each lane's product over 2^15, rounded. MultiplyPairs multiplies lane by
// lane, and adds the products in twos.
#if defined(BRETT_TARGET_AVX512)

inline Shorts MultiplyFractions(Shorts a, Shorts b) {
  return reinterpret_cast<Shorts>(
      _mm512_mulhrs_epi16(reinterpret_cast<__m512i>(a), reinterpret_cast<__m512i>(b)));
}
inline Ints MultiplyPairs(Shorts a, Shorts b) {
  return reinterpret_cast<Ints>(
      _mm512_madd_epi16(reinterpret_cast<__m512i>(a), reinterpret_cast<__m512i>(b)));
}

#elif defined(BRETT_TARGET_AVX2)

inline Shorts MultiplyFractions(Shorts a, Shorts b) {
  return reinterpret_cast<Shorts>(
      _mm256_mulhrs_epi16(reinterpret_cast<__m256i>(a), reinterpret_cast<__m256i>(b)));
}
inline Ints MultiplyPairs(Shorts a, Shorts b) {
  return reinterpret_cast<Ints>(
      _mm256_madd_epi16(reinterpret_cast<__m256i>(a), reinterpret_cast<__m256i>(b)));
}

#elif defined(BRETT_TARGET_NEON)

inline Shorts MultiplyFractions(Shorts a, Shorts b) { return vqrdmulhq_s16(a, b); }
inline Ints MultiplyPairs(Shorts a, Shorts b) {
  return vpaddq_s32(vmull_s16(vget_low_s16(a), vget_low_s16(b)), vmull_high_s16(a, b));
}

#else

inline Shorts MultiplyFractions(Shorts a, Shorts b) {
  Shorts products;
  for (int i = 0; i < kShortsPerVector; ++i)
    products[i] = static_cast<int16_t>((a[i] * b[i] + (1 << 14)) >> 15);
  return products;
}
inline Ints MultiplyPairs(Shorts a, Shorts b) {
  Ints sums;
  for (int i = 0; i < kIntsPerVector; ++i)
    sums[i] = a[2 * i] * b[2 * i] + a[2 * i + 1] * b[2 * i + 1];
  return sums;
}

#endif

// Adds halves, which the compiler does not think of when given a loop over the lanes.
inline int32_t SumOfLanes(Ints lanes) {
#if defined(BRETT_TARGET_AVX512)
  const auto eight = __builtin_shufflevector(lanes, lanes, 0, 1, 2, 3, 4, 5, 6, 7) +
                     __builtin_shufflevector(lanes, lanes, 8, 9, 10, 11, 12, 13, 14, 15);
#elif defined(BRETT_TARGET_AVX2)
  const Ints eight = lanes;
#endif
#if defined(BRETT_TARGET_AVX512) || defined(BRETT_TARGET_AVX2)
  const auto four = __builtin_shufflevector(eight, eight, 0, 1, 2, 3) +
                    __builtin_shufflevector(eight, eight, 4, 5, 6, 7);
#else
  const Ints four = lanes;
#endif
  const auto two = four + __builtin_shufflevector(four, four, 2, 3, 0, 1);
  return two[0] + two[1];
}

}  // namespace brett::othello::BRETT_TARGET
BRETT_TARGET_END
