#include "adapters/records/writer.h"

#include "absl/strings/match.h"
#include "adapters/records/ggf.h"
#include "adapters/records/json_games.h"
#include "adapters/records/othello_text.h"
#include "adapters/records/pgn.h"
#include "adapters/records/sgf.h"
#include "base/status.h"

namespace brett::records {
namespace {

std::string ToTranscript(const Record& record) {
  std::string text = record.start.empty() ? "" : record.start + ";";
  for (const std::string& move : record.moves) {
    if (move != "pass") text += move;
  }
  // An empty line would not read as a game.
  return text.empty() ? std::string(kUsualStart) + ";" : text;
}

}  // namespace

absl::StatusOr<std::string> WriteRecord(const Record& record, const std::string& end,
                                        absl::string_view format) {
  if (format == "jsonl") return ToJsonLine(record) + "\n";
  if (!absl::StartsWithIgnoreCase(record.rules, "othello")) {
    return Invalid(format, " holds only Othello; use --to jsonl");
  }
  if (format == "ggf") return ToGgf(record) + "\n";
  if (format == "sgf") return ToSgf(record) + "\n";
  if (format == "pgn") return ToPgn(record) + "\n";
  return format == "obf" ? end + ";\n" : ToTranscript(record) + "\n";
}

}  // namespace brett::records
