#include "adapters/records/othello_text.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "base/text.h"

namespace brett::records {
namespace {

size_t DigitCount(absl::string_view text) {
  return std::min(text.find_first_not_of("0123456789"), text.size());
}

bool ConsumePass(absl::string_view& text) {
  // A longer run of hyphens is no pass but a rule, or part of a board.
  if (absl::StartsWith(text, "---")) return false;
  for (const absl::string_view spelling : {"pass", "pa", "ps", "@@", "--"}) {
    if (absl::ConsumePrefix(&text, spelling)) return true;
  }
  return false;
}

}  // namespace

absl::StatusOr<Transcript> ParseTranscript(absl::string_view text) {
  const std::string lower = absl::AsciiStrToLower(text);
  absl::string_view rest = lower;
  Transcript transcript;
  while (!rest.empty()) {
    if (const size_t digits = DigitCount(rest.substr(1));
        absl::ascii_isalpha(rest[0]) && digits > 0) {
      // In "d62.c3" the 2 is a move number; "d62" alone is a mistake, for the API to name.
      const size_t length = absl::StartsWith(rest.substr(1 + digits), ".") ? 2 : 1 + digits;
      transcript.moves.emplace_back(rest.substr(0, length));
      rest.remove_prefix(length);
    } else if (ConsumePass(rest)) {
      transcript.moves.emplace_back("pass");
    } else if (int number = 0; absl::SimpleAtoi(rest.substr(0, DigitCount(rest)), &number)) {
      transcript.last_number = number;
      if (transcript.moves.empty()) transcript.first_number = number;
      rest.remove_prefix(DigitCount(rest));
    } else if (absl::ascii_isspace(rest[0]) || absl::ascii_ispunct(rest[0])) {
      rest.remove_prefix(std::min(rest.find_first_not_of(rest[0]), rest.size()));
    } else {
      return absl::InvalidArgumentError(absl::StrCat("move ", transcript.moves.size() + 1, ", at ",
                                                     Quote(text.substr(text.size() - rest.size())),
                                                     ", is not a square such as f5"));
    }
  }
  return transcript;
}

std::string ConsumeBoardMarks(absl::string_view& text, size_t at_most) {
  std::string marks;
  for (; !text.empty() && marks.size() < at_most; text.remove_prefix(1)) {
    const char mark = absl::ascii_toupper(text[0]);
    if (absl::StrContains("X*B", mark)) {
      marks += 'X';
    } else if (absl::StrContains("OW", mark)) {
      marks += 'O';
    } else if (absl::StrContains("-._", mark)) {
      marks += '-';
    } else if (!absl::ascii_isspace(mark) && !absl::StrContains("\",", mark)) {
      break;
    }
  }
  return marks;
}

}  // namespace brett::records
