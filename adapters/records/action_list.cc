#include "adapters/records/action_list.h"

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "base/plain_text.h"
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

class ActionListReader final : public LineReader {
 public:
  explicit ActionListReader(const Sink& sink) : sink_(sink) {}

  void AddLine(int number, absl::string_view line) override {
    // A comment, a code fence, or a label such as "Game #3: ". No position has a space after a
    // colon.
    static const LazyRE2 kAside = {R"(^\s*(?:[%#`]|//).*|^[^:;]*:\s|(?:%|#\D|#$|//).*)"};
    // A game begins with a roll, a field or a pass, and no title holds a move.
    static const LazyRE2 kGame = {R"(^\S*[\d:]|^(?i:pass)\b|\d\S*-\pL+\d)"};
    std::string text = PlainPunctuation(line);
    RE2::GlobalReplace(&text, *kAside, "");
    absl::StripAsciiWhitespace(&text);
    if (text.empty()) return;
    has_begun_ = has_begun_ || Matches(text, kGame);
    if (has_begun_) sink_(ParseActionList(number, text));
  }

 private:
  const Sink& sink_;
  bool has_begun_ = false;
};

}  // namespace

std::unique_ptr<LineReader> NewActionListReader(const ReadOptions& /*options*/, const Sink& sink) {
  return std::make_unique<ActionListReader>(sink);
}

std::string ToActionList(const Record& record) {
  const bool has_both = !record.start.empty() && !record.moves.empty();
  return absl::StrCat(record.start, has_both ? "; " : "", absl::StrJoin(record.moves, " "));
}

}  // namespace brett::records
