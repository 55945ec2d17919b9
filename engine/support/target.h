// Lets one source file be compiled once for each instruction set.
//
// Code between BRETT_TARGET_BEGIN and BRETT_TARGET_END may use the instructions of the target that
// the build defines, and must stand in the namespace BRETT_TARGET. A -m flag would not do: it also
// applies to every inline function of every header, and the linker could then hand the AVX2 copy of
// one of those to a CPU without AVX2. For the same reason, #include nothing between the two macros.
#pragma once

#define BRETT_PRAGMA(text) _Pragma(#text)

#ifdef __clang__
#define BRETT_FEATURES_BEGIN(features) \
  BRETT_PRAGMA(clang attribute push(__attribute__((target(features))), apply_to = function))
#define BRETT_FEATURES_END BRETT_PRAGMA(clang attribute pop)
#else
#define BRETT_FEATURES_BEGIN(features) \
  BRETT_PRAGMA(GCC push_options) BRETT_PRAGMA(GCC target(features))
#define BRETT_FEATURES_END BRETT_PRAGMA(GCC pop_options)
#endif

#if defined(BRETT_TARGET_AVX2) || defined(BRETT_TARGET_AVX512)
#define BRETT_VECTOR_BYTES 32
#else
#define BRETT_VECTOR_BYTES 16
#endif

#if defined(BRETT_TARGET_AVX512)
#define BRETT_TARGET avx512
#define BRETT_TARGET_BEGIN                                                                       \
  BRETT_FEATURES_BEGIN(                                                                          \
      "avx2,bmi,bmi2,popcnt,avx512f,avx512vl,avx512cd,avx512bw,avx512dq,avx512vbmi,avx512vbmi2," \
      "avx512vpopcntdq,gfni")
#define BRETT_TARGET_END BRETT_FEATURES_END
#elif defined(BRETT_TARGET_AVX2)
#define BRETT_TARGET avx2
#define BRETT_TARGET_BEGIN BRETT_FEATURES_BEGIN("avx2,bmi,bmi2,popcnt")
#define BRETT_TARGET_END BRETT_FEATURES_END
#else
#ifdef BRETT_TARGET_NEON
#define BRETT_TARGET neon
#else
#define BRETT_TARGET portable
#endif
#define BRETT_TARGET_BEGIN
#define BRETT_TARGET_END
#endif

// Ordinary code declares what each copy defines, and picks the one for a Simd.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are a declaration and a name.
#define BRETT_DECLARE_IN(target, declaration) \
  namespace target {                          \
  extern declaration;                         \
  }
#define BRETT_DECLARE_PER_TARGET(declaration) \
  BRETT_DECLARE_IN(portable, declaration)     \
  BRETT_DECLARE_IN(avx2, declaration)         \
  BRETT_DECLARE_IN(avx512, declaration)       \
  BRETT_DECLARE_IN(neon, declaration)

#if defined(__x86_64__)
#define BRETT_FOR_TARGET(simd, name) \
  (simd == Simd::kAvx512 ? avx512::name : simd == Simd::kAvx2 ? avx2::name : portable::name)
#elif defined(__aarch64__)
#define BRETT_FOR_TARGET(simd, name) (simd == Simd::kNeon ? neon::name : portable::name)
#else
#define BRETT_FOR_TARGET(simd, name) portable::name
#endif
// NOLINTEND(bugprone-macro-parentheses)
