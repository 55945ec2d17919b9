#include "engine/hatt/rules/board_file.h"

#include <algorithm>
#include <cmath>
#include <span>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "base/plain_text.h"
#include "base/rules_word.h"
#include "base/status.h"
#include "base/text.h"

namespace brett::hatt {
namespace {

using Words = std::span<const std::string>;

constexpr size_t kLongestName = 12;
constexpr double kFarthestPlace = 1000;

absl::Status DeclareField(BoardPlan& plan, Words words) {
  Layout::Field field;
  if (words.size() != 3 || !absl::SimpleAtod(words[1], &field.x) ||
      !absl::SimpleAtod(words[2], &field.y) || !(std::abs(field.x) <= kFarthestPlace) ||
      !(std::abs(field.y) <= kFarthestPlace)) {
    return Invalid("write: field NAME X Y, with X and Y from -1000 to 1000");
  }
  field.name = words[0];
  if (field.name.size() > kLongestName || !absl::ascii_isalpha(field.name[0]) ||
      !std::ranges::all_of(field.name, absl::ascii_isalnum)) {
    return Invalid("the name ", Quote(field.name),
                   " is not a letter and up to 11 letters or digits");
  }
  if (plan.Find(field.name)) return Invalid("the field ", field.name, " is declared twice");
  if (plan.fields.size() == kMaxFields)
    return Invalid("a board has at most ", kMaxFields, " fields");
  plan.fields.push_back(field);
  plan.zone_colours.push_back(kNoColour);
  return absl::OkStatus();
}

absl::StatusOr<std::vector<Field>> FindFields(const BoardPlan& plan, Words names) {
  if (names.empty()) return Invalid("no field is named");
  std::vector<Field> fields;
  for (const std::string& name : names) {
    const std::optional<Field> field = plan.Find(name);
    if (!field) return Invalid("unknown field ", Quote(name), "; declare it with: field NAME X Y");
    fields.push_back(*field);
  }
  return fields;
}

absl::Status JoinInARow(BoardPlan& plan, const std::vector<Field>& row) {
  for (size_t i = 1; i < row.size(); ++i) {
    if (row[i - 1] == row[i]) return Invalid(plan.NameOf(row[i]), " is joined to itself");
    plan.edges.insert(std::minmax(row[i - 1], row[i]));
  }
  return absl::OkStatus();
}

absl::Status GiveToColour(BoardPlan& plan, bool is_start, Words words) {
  const std::optional<int> colour = words.empty() ? std::nullopt : FindColour(words[0]);
  if (!colour) return Invalid("name a colour first: red, green, blue or yellow");
  BRETT_ASSIGN_OR_RETURN(const std::vector<Field> fields, FindFields(plan, words.subspan(1)));
  for (const Field field : fields) {
    if (plan.zone_colours[field] != kNoColour || std::ranges::count(plan.starts, field) > 0) {
      return Invalid(plan.NameOf(field), " is already a start or a zone");
    }
    if (!is_start) {
      plan.zone_colours[field] = *colour;
    } else if (std::exchange(plan.starts[*colour], field) != kNoField) {
      return Invalid(kColourNames[*colour], " has two start fields");
    }
  }
  return absl::OkStatus();
}

absl::Status ReadStatement(BoardPlan& plan, const std::string& keyword, Words words) {
  if (keyword == "version") {
    if (words.size() == 1 && words[0] == "1") return absl::OkStatus();
    return Invalid("this Brett reads board files of version 1");
  }
  if (keyword == "start" || keyword == "zone") return GiveToColour(plan, keyword == "start", words);
  if (keyword != "path" && keyword != "circle") {
    return Invalid(Quote(keyword), " is none of: version field path circle start zone");
  }
  BRETT_ASSIGN_OR_RETURN(const std::vector<Field> fields, FindFields(plan, words));
  if (keyword == "path") return JoinInARow(plan, fields);
  for (const Field field : fields) {
    if (std::ranges::count(plan.circle, field) > 0) {
      return Invalid("the circle passes ", plan.NameOf(field), " twice");
    }
    plan.circle.push_back(field);
  }
  return absl::OkStatus();
}

absl::Status CloseCircle(BoardPlan& plan) {
  if (plan.circle.empty()) return absl::OkStatus();
  if (plan.circle.size() < 3) return Invalid("a circle needs at least three fields");
  for (const Field start : plan.starts) {
    if (std::ranges::count(plan.circle, start) > 0) {
      return Invalid("the circle passes the start field ", plan.NameOf(start));
    }
  }
  plan.edges.insert(std::minmax(plan.circle.front(), plan.circle.back()));
  return JoinInARow(plan, plan.circle);
}

}  // namespace

std::optional<Field> BoardPlan::Find(absl::string_view name) const {
  const auto found = std::ranges::find(fields, name, &Layout::Field::name);
  if (found == fields.end()) return std::nullopt;
  return static_cast<Field>(found - fields.begin());
}

absl::StatusOr<BoardPlan> ParseBoardFile(absl::string_view bytes) {
  if (bytes.size() > kMaxBoardFileBytes) return Invalid("a board file has at most 64 KiB");
  BRETT_ASSIGN_OR_RETURN(const std::string text, ToPlainText(bytes));
  const std::vector<std::string> lines = absl::StrSplit(absl::AsciiStrToLower(text), '\n');
  BoardPlan plan;
  // Fields are declared in a pass of their own, so that the lines may come in any order.
  for (const bool declaring : {true, false}) {
    for (size_t i = 0; i < lines.size(); ++i) {
      const std::vector<std::string> words = absl::StrSplit(
          lines[i].substr(0, lines[i].find('#')), absl::ByAnyChar(" \t"), absl::SkipEmpty());
      if (words.empty() || (words[0] == "field") != declaring) continue;
      const Words rest = Words(words).subspan(1);
      BRETT_RETURN_IF_ERROR(
          WithContext(absl::StrCat("line ", i + 1),
                      declaring ? DeclareField(plan, rest) : ReadStatement(plan, words[0], rest)));
    }
  }
  if (std::ranges::count(plan.starts, kNoField) > kColourCount - 2) {
    return Invalid("a board needs start fields for at least two colours");
  }
  BRETT_RETURN_IF_ERROR(CloseCircle(plan));
  return plan;
}

}  // namespace brett::hatt
