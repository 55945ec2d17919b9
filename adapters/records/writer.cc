#include "adapters/records/writer.h"

#include <algorithm>

#include "adapters/games/profile.h"
#include "adapters/records/details.h"
#include "adapters/records/json_games.h"
#include "adapters/records/reader.h"
#include "adapters/records/table.h"
#include "base/status.h"

namespace brett::records {

absl::StatusOr<std::string> WriteRecord(const Record& record, const std::string& end,
                                        absl::string_view format) {
  if (format == "jsonl") return ToJsonLine(record) + "\n";
  if (format == "csv") return ToTableRow(record, end);
  if (auto text = games::ProfileOf(record.rules).Write(record, end, format))
    return *std::move(text);
  return Invalid(format, " holds only Othello; use --to jsonl");
}

std::string HeadingFor(const Record& record, absl::string_view format) {
  return format == "csv" ? TableHeaderFor(record) : "";
}

std::string EndingFor(absl::string_view format) {
  return std::string(format == "transcript" ? "txt" : format);
}

std::vector<std::string> LeftOutOf(const std::string& text, const Record& record) {
  const std::string game_type = record.rules.substr(0, record.rules.find(':'));
  Record read = {};
  const auto keep = [&](Record first) {
    read = std::move(first);
    return false;
  };
  ReadRecords(text, game_type, keep,
              {.wants_variations = true, .note = [](const std::string& /*text*/) {}})
      .IgnoreError();
  const auto count_moves = [](const Record& each) {
    return std::ranges::count_if(each.moves, [](const auto& move) { return move != "pass"; });
  };
  const auto is_lost = [&](const auto& name) {
    return !ReadName(name.second).empty() && read.NameOf(name.first).empty();
  };
  std::vector<std::string> parts;
  if (count_moves(read) < count_moves(record)) parts.emplace_back("moves");
  if (read.variations.size() < record.variations.size()) parts.emplace_back("variations");
  if (record.rules != game_type && read.rules != record.rules) parts.emplace_back("rules");
  if (std::ranges::any_of(record.names, is_lost)) parts.emplace_back("names");
  if (read.given_count < record.given_count) parts.emplace_back("given");
  return parts;
}

}  // namespace brett::records
