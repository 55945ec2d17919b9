// Text files as people save them, made plain.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace brett {

// The byte order mark that these bytes have or lack, if they are UTF-16; otherwise empty.
absl::string_view Utf16MarkFor(absl::string_view bytes);

// Reads UTF-8, UTF-16 or Latin-1, with or without a byte order mark, and gives UTF-8 with "\n"
// between lines. Invisible marks go.
absl::StatusOr<std::string> DecodeText(absl::string_view bytes);

// With typographic spaces and quotes as ASCII ones.
std::string PlainSpacesAndQuotes(absl::string_view text);

// The same for dashes, arrows and commas too.
std::string PlainPunctuation(absl::string_view text);

inline bool IsControlCharacter(unsigned char byte) {
  return byte < '\t' || (byte > '\r' && byte < ' ') || byte == 0x7f;
}

// DecodeText and then PlainPunctuation. Refuses binary data.
absl::StatusOr<std::string> ToPlainText(absl::string_view bytes);

}  // namespace brett
