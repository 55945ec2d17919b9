// The files inside the executable.
#pragma once

#include <cstdint>
#include <span>

#include "absl/strings/string_view.h"

namespace brett::hatt {

absl::string_view StandardBoardFile();

// Whole weights files. Tests check their formats and checksums.
absl::string_view BuiltInNetworkFile();
absl::string_view BuiltInEndingsFile();

std::span<const uint16_t> BuiltInEndings();

}  // namespace brett::hatt
