#pragma once

#include <sys/random.h>

#include <cstdint>
#include <cstdlib>
#include <string>

#include "absl/strings/str_cat.h"

namespace brett {

// From the operating system, so that nobody can predict it.
inline uint64_t SystemRandom() {
  uint64_t bits = 0;
  if (getentropy(&bits, sizeof bits) != 0) std::abort();
  return bits;
}

// 32 hexadecimal digits that nobody can guess.
inline std::string RandomId() {
  return absl::StrCat(absl::Hex(SystemRandom(), absl::kZeroPad16),
                      absl::Hex(SystemRandom(), absl::kZeroPad16));
}

}  // namespace brett
