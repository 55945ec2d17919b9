// Reads Othello's line-based formats, which may be mixed in one file.
#pragma once

#include <span>
#include <vector>

#include "adapters/records/record.h"

namespace brett::records {

struct TextLine {
  int number;
  absl::string_view text;  // Not empty, and without its comment.
};

std::vector<Record> ReadOthelloLines(std::span<const TextLine> lines);

}  // namespace brett::records
