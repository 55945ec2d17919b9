#include "base/rules_word.h"

#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "base/files.h"
#include "base/plain_text.h"
#include "base/status.h"
#include "base/text.h"

namespace brett {
namespace {

std::pair<absl::string_view, absl::string_view> SplitOnce(absl::string_view text, char separator) {
  return absl::StrSplit(text, absl::MaxSplits(separator, 1));
}

std::string Name(absl::string_view typed) {
  return absl::AsciiStrToLower(Printable(absl::StripAsciiWhitespace(typed)));
}

absl::StatusOr<std::string> ReadBoardFile(const std::string& path) {
  // "-" would mean standard input, which may be a GUI's commands.
  BRETT_ASSIGN_OR_RETURN(const std::string bytes,
                         ReadFile(path == "-" ? "./-" : path, kMaxBoardFileBytes));
  absl::StatusOr<std::string> text = ToPlainText(bytes);
  return text.ok() ? text : WithContext(path, text.status());
}

}  // namespace

absl::StatusOr<RulesWord> ParseRulesWord(absl::string_view word, BoardFiles files) {
  const auto [game_type, options] = SplitOnce(word, ':');
  RulesWord rules = {.game_type = Name(game_type)};
  for (const absl::string_view option : absl::StrSplit(options, ',', absl::SkipWhitespace())) {
    const auto [name, typed_value] = SplitOnce(option, '=');
    const absl::string_view value =
        absl::StrContains(option, '=') ? absl::StripAsciiWhitespace(typed_value) : "true";
    if (Name(name) == "board" && files == BoardFiles::kRefuse)
      return Invalid("a board file cannot be named here");
    BRETT_ASSIGN_OR_RETURN(std::string text, Name(name) == "board"
                                                 ? ReadBoardFile(std::string(value))
                                                 : Printable(value));
    if (!rules.options.emplace(Name(name), std::move(text)).second) {
      return absl::InvalidArgumentError(
          absl::StrCat("the option ", Quote(name), " is given twice"));
    }
  }
  return rules;
}

}  // namespace brett
