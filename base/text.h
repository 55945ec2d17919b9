// Keeps other people's text harmless in messages.
#pragma once

#include <string>

#include "absl/strings/string_view.h"

namespace brett {

// `text` as printable ASCII: every other byte becomes \xNN.
std::string Printable(absl::string_view text);

// `text` made printable, cut if long, in double quotes.
std::string Quote(absl::string_view text);

}  // namespace brett
