// Text files as people save them, made plain.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace brett {

// Reads UTF-8, UTF-16 or Latin-1, with or without a byte order mark, and gives UTF-8 with "\n"
// between lines. Typographic spaces, dashes and quotes become ASCII ones, and invisible marks go.
// Refuses binary data.
absl::StatusOr<std::string> ToPlainText(absl::string_view bytes);

}  // namespace brett
