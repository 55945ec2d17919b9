#include "adapters/records/record.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "adapters/records/action_list.h"
#include "adapters/records/othello_reader.h"
#include "base/plain_text.h"
#include "base/status.h"

namespace brett::records {
namespace {

absl::StatusOr<std::vector<TextLine>> LinesOf(absl::string_view text) {
  std::vector<TextLine> lines;
  int number = 0;
  for (absl::string_view line : absl::StrSplit(text, '\n')) {
    ++number;
    if (line.size() > kMaxLineBytes) return Invalid("line ", number, " is longer than 1 MiB");
    line = absl::StripAsciiWhitespace(
        line.substr(0, std::min({line.find('%'), line.find('#'), line.find("//")})));
    if (absl::StrContains(line, "(;") ||
        (absl::StartsWith(line, "[") && absl::EndsWith(line, "\"]"))) {
      return Invalid("this looks like GGF, SGF or PGN; give plain moves, positions or OBF");
    }
    if (!line.empty()) lines.push_back({number, line});
  }
  return lines;
}

}  // namespace

absl::StatusOr<std::vector<Record>> ReadRecords(absl::string_view bytes,
                                                absl::string_view game_type) {
  BRETT_ASSIGN_OR_RETURN(const std::string text, ToPlainText(bytes));
  BRETT_ASSIGN_OR_RETURN(const std::vector<TextLine> lines, LinesOf(text));
  if (game_type == "othello") return ReadOthelloLines(lines);
  std::vector<Record> records;
  for (const TextLine& line : lines) {
    // A game begins with a roll or a field, so words above the first one are a title.
    const absl::string_view word = line.text.substr(0, line.text.find(' '));
    const bool is_title = records.empty() && &line != &lines.back() &&
                          word.find_first_of("0123456789:") == absl::string_view::npos;
    if (!is_title) records.push_back(ParseActionList(line.number, line.text));
  }
  return records;
}

}  // namespace brett::records
