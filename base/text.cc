#include "base/text.h"

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"

namespace brett {

std::string Printable(absl::string_view text) {
  std::string printable;
  for (const unsigned char byte : text) {
    if (absl::ascii_isprint(byte)) {
      printable += static_cast<char>(byte);
    } else {
      absl::StrAppend(&printable, "\\x", absl::Hex(byte, absl::kZeroPad2));
    }
  }
  return printable;
}

std::string Quote(absl::string_view text) {
  constexpr size_t kLongest = 80;
  return absl::StrCat("\"", Printable(text.substr(0, kLongest)),
                      text.size() > kLongest ? "...\"" : "\"");
}

}  // namespace brett
