#pragma once

#include <string>

#include "absl/strings/str_replace.h"

namespace brett::render {

// Safe in an element or a quoted attribute.
inline std::string Escaped(absl::string_view text) {
  return absl::StrReplaceAll(
      text, {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}, {"'", "&#39;"}});
}

}  // namespace brett::render
