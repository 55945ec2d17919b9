#include "engine/core/simd.h"

#include <cstdlib>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "base/text.h"

namespace brett {

absl::string_view NameOf(Simd simd) {
  switch (simd) {
    case Simd::kAvx2:
      return "avx2";
    case Simd::kAvx512:
      return "avx512";
    case Simd::kNeon:
      return "neon";
    case Simd::kPortable:
      break;
  }
  return "portable";
}

std::vector<Simd> SupportedSimd() {
  std::vector<Simd> paths = {Simd::kPortable};
#ifdef __x86_64__
  // These must cover the feature lists in target.h.
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi") ||
      !__builtin_cpu_supports("bmi2") || !__builtin_cpu_supports("popcnt")) {
    return paths;
  }
  paths.push_back(Simd::kAvx2);
  if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
      __builtin_cpu_supports("avx512cd") && __builtin_cpu_supports("avx512bw") &&
      __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vbmi") &&
      __builtin_cpu_supports("avx512vbmi2") && __builtin_cpu_supports("avx512vpopcntdq") &&
      __builtin_cpu_supports("gfni")) {
    paths.push_back(Simd::kAvx512);
  }
#elif defined(__aarch64__)
  paths.push_back(Simd::kNeon);
#endif
  return paths;
}

absl::StatusOr<Simd> ChooseSimd() {
  const std::vector<Simd> supported = SupportedSimd();
  const char* wanted = std::getenv("BRETT_SIMD");
  if (wanted == nullptr || *wanted == '\0') return supported.back();
  std::string names;
  for (const Simd simd : supported) {
    if (absl::EqualsIgnoreCase(wanted, NameOf(simd))) return simd;
    absl::StrAppend(&names, " ", NameOf(simd));
  }
  return absl::InvalidArgumentError(
      absl::StrCat("BRETT_SIMD is ", Quote(wanted), ", but this CPU runs only:", names));
}

}  // namespace brett
