#include "adapters/records/action_list.h"

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "base/text.h"

namespace brett::records {

Record ParseActionList(int line_number, absl::string_view line) {
  Record record = {.line_number = line_number};
  if (line.size() >= 2 && line.front() == '"' && line.back() == '"')
    line = line.substr(1, line.size() - 2);
  // Of all actions, only a resignation has a colon as a position does.
  if (absl::StrContains(line.substr(0, line.find(' ')), ':') &&
      !absl::StartsWithIgnoreCase(line, "resign")) {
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

}  // namespace brett::records
