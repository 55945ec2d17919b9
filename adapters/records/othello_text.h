// The pieces of Othello's plain formats: transcripts and board strings.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace brett::records {

struct Transcript {
  std::vector<std::string> moves;
  int first_number = 0;  // The move number that it begins with, if any.
  int last_number = 0;
};

// Moves in either case, joined or split by any punctuation, with or without numbers and passes.
absl::StatusOr<Transcript> ParseTranscript(absl::string_view text);

// Takes the squares of a board, and perhaps the side to move, from the front of `text`, and returns
// them as X, O and -. Stops after `at_most` marks.
std::string ConsumeBoardMarks(absl::string_view& text, size_t at_most);

}  // namespace brett::records
