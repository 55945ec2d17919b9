// The lines of the plain formats, without what is only for people.
#pragma once

#include <algorithm>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "adapters/records/byte_stream.h"
#include "base/plain_text.h"

namespace brett::records {

inline bool IsCommentLine(absl::string_view line) {
  return absl::StartsWith(line, "%") || absl::StartsWith(line, "#") || absl::StartsWith(line, "//");
}

struct TextLine {
  int number;
  std::string text;  // Not empty, and without its comment.
};

inline std::optional<TextLine> NextTextLine(ByteStream& text) {
  for (int number = text.line_number(); const auto line = text.ReadLine(); ++number) {
    std::string plain = PlainPunctuation(
        line->substr(0, std::min({line->find('%'), line->find('#'), line->find("//")})));
    absl::StripAsciiWhitespace(&plain);
    if (!plain.empty()) return TextLine{number, std::move(plain)};
  }
  return std::nullopt;
}

}  // namespace brett::records
