#include "adapters/cli/input.h"

#include <unistd.h>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "base/files.h"
#include "base/status.h"

namespace brett::cli {
namespace {

// So that a mistyped "games.txt" is reported as a missing file, not as a bad move.
bool LooksLikePath(absl::string_view word) {
  if (word.find_first_of(": ") != absl::string_view::npos) return false;
  const size_t dot = word.rfind('.');
  const absl::string_view ending = dot == absl::string_view::npos ? "" : word.substr(dot + 1);
  return absl::StrContains(word, '/') ||
         (word.size() < 64 && ending.size() >= 3 && absl::ascii_isalpha(ending[1]));
}

}  // namespace

absl::StatusOr<std::vector<records::Record>> ReadInput(const std::vector<std::string>& words,
                                                       const std::string& game_type) {
  std::string text = absl::StrJoin(words, " ");
  if (words.empty()) return std::vector<records::Record>(1);
  std::string source = "the input";
  if (text == "-" || access(text.c_str(), F_OK) == 0 || LooksLikePath(text)) {
    if (text != "-") source = text;
    BRETT_ASSIGN_OR_RETURN(text, ReadFile(text, records::kMaxInputBytes));
  }
  auto found = records::ReadRecords(text, game_type);
  if (!found.ok()) return WithContext(source, found.status());
  if (found->empty()) return absl::InvalidArgumentError(source + " holds no game or position");
  return found;
}

}  // namespace brett::cli
