#include "base/plain_text.h"

#include <iconv.h>

#include <algorithm>
#include <cstdint>
#include <optional>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"

namespace brett {
namespace {

std::optional<std::string> ToUtf8(absl::string_view bytes, const char* encoding) {
  iconv_t converter = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<intptr_t>(converter) == -1) return std::nullopt;
  const absl::Cleanup closer = [converter] { iconv_close(converter); };

  std::string text(3 * bytes.size(), '\0');
  char* in = const_cast<char*>(bytes.data());  // iconv only reads it.
  char* out = text.data();
  size_t in_left = bytes.size();
  size_t out_left = text.size();
  if (iconv(converter, &in, &in_left, &out, &out_left) == static_cast<size_t>(-1)) {
    return std::nullopt;
  }
  text.resize(text.size() - out_left);
  return text;
}

std::optional<std::string> Decode(absl::string_view bytes) {
  // Without a byte order mark, UTF-16 shows by the zero half of its first character.
  if (bytes.size() >= 2 && (absl::StartsWith(bytes, "\xff\xfe") || bytes[1] == '\0')) {
    return ToUtf8(bytes, "UTF-16LE");
  }
  if (bytes.size() >= 2 && (absl::StartsWith(bytes, "\xfe\xff") || bytes[0] == '\0')) {
    return ToUtf8(bytes, "UTF-16BE");
  }
  for (const char* encoding : {"UTF-8", "WINDOWS-1252"}) {
    if (auto text = ToUtf8(bytes, encoding)) return text;
  }
  return ToUtf8(bytes, "ISO-8859-1");
}

}  // namespace

absl::StatusOr<std::string> ToPlainText(absl::string_view bytes) {
  const std::optional<std::string> decoded = Decode(bytes);
  if (!decoded) return absl::InvalidArgumentError("this is binary data, not text");
  std::string text = absl::StrReplaceAll(*decoded, {{"\r\n", "\n"},
                                                    {"\r", "\n"},
                                                    {"\x1a", ""},
                                                    {"\ufeff", ""},
                                                    {"\u200b", ""},
                                                    {"\u00a0", " "},
                                                    {"\u202f", " "},
                                                    {"\u2010", "-"},
                                                    {"\u2013", "-"},
                                                    {"\u2212", "-"},
                                                    {"\u201c", "\""},
                                                    {"\u201d", "\""}});
  const auto control = std::ranges::find_if(text, [](unsigned char byte) {
    return absl::ascii_iscntrl(byte) && !absl::ascii_isspace(byte);
  });
  if (control != text.end()) {
    return absl::InvalidArgumentError(absl::StrCat("this is binary data, not text: line ",
                                                   1 + std::count(text.begin(), control, '\n'),
                                                   " holds a control character"));
  }
  return text;
}

}  // namespace brett
