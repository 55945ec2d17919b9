#include "serving/settings_file.h"

#include <array>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "base/files.h"
#include "base/plain_text.h"
#include "base/status.h"
#include "base/text.h"

namespace brett {
namespace {

constexpr size_t kMaxSettingsBytes = size_t{1} << 20;

// A quote counts only where a value begins.
absl::StatusOr<absl::string_view> WithoutComment(absl::string_view line) {
  for (size_t at = 0; at < line.size(); ++at) {
    if (line[at] == '#' && (at == 0 || absl::ascii_isspace(line[at - 1])))
      return line.substr(0, at);
    if (line[at] != '"' && line[at] != '\'') continue;
    const absl::string_view before = absl::StripTrailingAsciiWhitespace(line.substr(0, at));
    if (before.empty() || line.find('=') != before.size() - 1) continue;
    at = line.find(line[at], at + 1);
    if (at == absl::string_view::npos) return Invalid("a quote is not closed");
  }
  return line;
}

std::optional<int> VersionIn(absl::string_view line) {
  const std::vector<absl::string_view> words =
      absl::StrSplit(line, absl::ByAnyChar(" \t="), absl::SkipEmpty());
  int version = 0;
  if (words.size() != 2 || !absl::EqualsIgnoreCase(words[0], "version") ||
      !absl::SimpleAtoi(words[1], &version)) {
    return std::nullopt;
  }
  return version;
}

}  // namespace

absl::Status ReadSettingsFile(const std::string& path,
                              const std::function<absl::Status(absl::string_view)>& read) {
  BRETT_ASSIGN_OR_RETURN(const std::string bytes, ReadFile(path, kMaxSettingsBytes));
  BRETT_RETURN_IF_ERROR(WithContext(Printable(path), ToPlainText(bytes).status()));
  // Dashes stay as they are, since a value may be the name of a file.
  const std::string text = PlainSpacesAndQuotes(*DecodeText(bytes));
  int number = 0;
  for (const absl::string_view whole : absl::StrSplit(text, '\n')) {
    const std::string place = absl::StrCat(Printable(path), ", line ", ++number);
    const absl::StatusOr<absl::string_view> meant = WithoutComment(whole);
    if (!meant.ok()) return WithContext(place, meant.status());
    const absl::string_view line = absl::StripAsciiWhitespace(*meant);
    const std::optional<int> version = VersionIn(line);
    if (version && *version != 1) return Invalid(place, ": this Brett reads only version 1");
    if (!version && !line.empty()) BRETT_RETURN_IF_ERROR(WithContext(place, read(line)));
  }
  return absl::OkStatus();
}

std::optional<double> ParseSeconds(absl::string_view text) {
  constexpr double kDay = 24 * 60 * 60;
  constexpr std::array<std::pair<absl::string_view, double>, 5> kUnits = {
      {{"ms", 1e-3}, {"s", 1}, {"m", 60}, {"h", 60 * 60}, {"d", kDay}}};
  double unit = 1;
  for (const auto& [suffix, seconds] : kUnits) {
    if (!absl::ConsumeSuffix(&text, suffix)) continue;
    unit = seconds;
    break;
  }
  double count = 0;
  if (absl::SimpleAtod(text, &count) && count >= 0 && count * unit <= 36500 * kDay)
    return count * unit;
  return std::nullopt;
}

}  // namespace brett
