// Which instruction set the kernels use.
#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace brett {

enum class Simd { kPortable, kAvx2, kAvx512, kNeon };

absl::string_view NameOf(Simd simd);

// The paths that this CPU can run, fastest last.
std::vector<Simd> SupportedSimd();

// The path that BRETT_SIMD names, or else the fastest.
absl::StatusOr<Simd> ChooseSimd();

}  // namespace brett
