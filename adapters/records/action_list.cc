#include "adapters/records/action_list.h"

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "adapters/records/text_lines.h"
#include "base/text.h"

namespace brett::records {
namespace {

Record ParseActionList(int line_number, absl::string_view line) {
  Record record = {.line_number = line_number};
  if (line.size() >= 2 && line.front() == '"' && line.back() == '"')
    line = line.substr(1, line.size() - 2);
  // Of all actions, only a resignation and a timeout have a colon as a position does.
  if (absl::StrContains(line.substr(0, line.find(' ')), ':') &&
      !absl::StartsWithIgnoreCase(line, "resign") && !absl::StartsWithIgnoreCase(line, "timeout")) {
    const size_t end = std::min(line.find(';'), line.size());
    for (const absl::string_view part :
         absl::StrSplit(line.substr(0, end), absl::ByAnyChar(" \t"))) {
      record.start += (record.start.empty() ? "" : " ") + Printable(part);
    }
    line.remove_prefix(end);
  }
  for (const absl::string_view action :
       absl::StrSplit(line, absl::ByAnyChar(" \t,;"), absl::SkipEmpty())) {
    record.moves.push_back(Printable(action));
  }
  return record;
}

}  // namespace

void ReadActionLists(ByteStream& text, const Sink& sink) {
  bool may_be_title = true;
  for (std::optional<TextLine> next = NextTextLine(text); next;) {
    const TextLine line = *std::move(next);
    next = NextTextLine(text);
    // A game begins with a roll or a field, so words above the first one are a title.
    may_be_title =
        may_be_title && next &&
        line.text.find_first_of("0123456789:") >= std::min(line.text.find(' '), line.text.size());
    if (!may_be_title && !sink(ParseActionList(line.number, line.text))) return;
  }
}

}  // namespace brett::records
