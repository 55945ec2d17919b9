#pragma once

#include <cstdint>

#include "absl/strings/string_view.h"

namespace brett {

// 64-bit FNV-1a. Files store it, so it must never change.
inline uint64_t Checksum(absl::string_view bytes) {
  uint64_t sum = 0xcbf29ce484222325;
  for (const unsigned char byte : bytes) sum = (sum ^ byte) * 0x100000001b3;
  return sum;
}

}  // namespace brett
