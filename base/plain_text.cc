#include "base/plain_text.h"

#include <iconv.h>

#include <algorithm>
#include <cstdint>
#include <optional>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "base/status.h"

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

bool IsAscii(absl::string_view text) {
  return std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; });
}

std::string DecodeLine(absl::string_view line) {
  if (IsAscii(line)) return std::string(line);
  for (const char* encoding : {"UTF-8", "WINDOWS-1252"}) {
    if (auto text = ToUtf8(line, encoding)) return *text;
  }
  return ToUtf8(line, "ISO-8859-1").value_or("");
}

std::optional<std::string> Decode(absl::string_view bytes) {
  if (IsAscii(bytes) && Utf16MarkFor(bytes).empty()) return std::string(bytes);
  if (const absl::string_view mark = Utf16MarkFor(bytes); !mark.empty()) {
    return ToUtf8(bytes, mark[0] == '\xff' ? "UTF-16LE" : "UTF-16BE");
  }
  if (auto text = ToUtf8(bytes, "UTF-8")) return text;
  // Files that were joined may differ from line to line.
  std::string text;
  for (const absl::string_view line : absl::StrSplit(bytes, '\n'))
    absl::StrAppend(&text, DecodeLine(line), "\n");
  text.pop_back();
  return text;
}

}  // namespace

absl::string_view Utf16MarkFor(absl::string_view bytes) {
  if (bytes.size() < 2) return "";
  // Without a byte order mark, UTF-16 shows by the zero half of its first character.
  if (absl::StartsWith(bytes, "\xff\xfe") || bytes[1] == '\0') return "\xff\xfe";
  return absl::StartsWith(bytes, "\xfe\xff") || bytes[0] == '\0' ? "\xfe\xff" : "";
}

absl::StatusOr<std::string> DecodeText(absl::string_view bytes) {
  const std::optional<std::string> decoded = Decode(bytes);
  if (!decoded) return absl::InvalidArgumentError("this is binary data, not text");
  return absl::StrReplaceAll(
      *decoded, {{"\r\n", "\n"}, {"\r", "\n"}, {"\x1a", ""}, {"\ufeff", ""}, {"\u200b", ""}});
}

std::string PlainSpacesAndQuotes(absl::string_view text) {
  return absl::StrReplaceAll(
      text,
      {{"\u00a0", " "}, {"\u202f", " "}, {"\u3000", " "}, {"\u201c", "\""}, {"\u201d", "\""}});
}

std::string PlainPunctuation(absl::string_view text) {
  if (IsAscii(text)) return std::string(text);
  return absl::StrReplaceAll(PlainSpacesAndQuotes(text), {{"\u2010", "-"},
                                                          {"\u2013", "-"},
                                                          {"\u2014", "-"},
                                                          {"\u2212", "-"},
                                                          {"\u2192", ">"},
                                                          {"\u3001", ","}});
}

absl::StatusOr<std::string> ToPlainText(absl::string_view bytes) {
  BRETT_ASSIGN_OR_RETURN(const std::string decoded, DecodeText(bytes));
  std::string text = PlainPunctuation(decoded);
  const auto control = std::ranges::find_if(text, IsControlCharacter);
  if (control != text.end()) {
    return absl::InvalidArgumentError(absl::StrCat("this is binary data, not text: line ",
                                                   1 + std::count(text.begin(), control, '\n'),
                                                   " holds a control character"));
  }
  return text;
}

}  // namespace brett
