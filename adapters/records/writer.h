// Writes games in the formats that `brett convert` offers.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "adapters/records/record.h"

namespace brett::records {

inline constexpr std::array<const char*, 7> kWrittenFormats = {"transcript", "ggf", "sgf",  "csv",
                                                               "pgn",        "obf", "jsonl"};

// The text of one game, ready to follow that of another. The record has passed the API's judgement
// and has every pass; `end` is the position that it leads to. Refuses a format that cannot hold it.
absl::StatusOr<std::string> WriteRecord(const Record& record, const std::string& end,
                                        absl::string_view format);

// What must stand above such a game, unless it already stands above the one before.
std::string HeadingFor(const Record& record, absl::string_view format);

// Of a file's name, without the dot.
std::string EndingFor(absl::string_view format);

// What of the record would be missing if `text` were read again: any of "moves", "variations",
// "rules", "names" and "given".
std::vector<std::string> LeftOutOf(const std::string& text, const Record& record);

}  // namespace brett::records
