// The lines that NBoard reads. Each ends in a newline.
#pragma once

#include <string>

#include "adapters/othello/nboard/learning.h"

namespace brett::nboard {

std::string StatusLine(absl::string_view text);
std::string MoveLine(const std::string& move, double score, double seconds);
std::string NodeLine(const v1::SuggestMoveResponse& response);

std::string BookLines(const Knowledge& knowledge);

// A line for each candidate that the book does not know as well, all with the same depth, as the
// GUI needs.
std::string HintLines(const v1::SuggestMoveResponse& response, const Knowledge& knowledge);

// Black's value before the move, and after it too if it is the last.
std::string AnalysisLines(const v1::MoveReview& review, bool is_last);

}  // namespace brett::nboard
