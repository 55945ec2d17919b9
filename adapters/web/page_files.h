// The files of page/, which are inside the executable.
#pragma once

#include <map>
#include <string>

#include "absl/strings/string_view.h"

namespace brett::web {

// By name. CMake writes the definition.
const std::map<std::string, absl::string_view>& PageFiles();

}  // namespace brett::web
