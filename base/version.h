#pragma once

#include "absl/strings/string_view.h"

namespace brett {

// CMakeLists.txt takes the project's version from this line.
inline constexpr absl::string_view kVersion = "0.1.0";

}  // namespace brett
