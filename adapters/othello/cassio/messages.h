// Cassio's search requests and result lines.
#pragma once

#include <span>
#include <string>

#include "absl/status/statusor.h"
#include "brett/v1/position.pb.h"
#include "brett/v1/suggestion_service.pb.h"

namespace brett::cassio {

struct Search {
  std::string position;  // 64 squares and the side to move, without a space.
  double alpha = 0;
  double beta = 0;
  int depth = 0;  // The number of empty squares, for a search to the end.
  int precision = 0;

  std::string PositionText() const { return position.substr(0, 64) + " " + position.back(); }
};

// From the words after "midgame-search" or "endgame-search".
absl::StatusOr<Search> ParseSearch(std::span<const std::string> words, bool is_endgame);

std::string ResultLine(const Search& search, const v1::SuggestMoveResponse& response);
// For a position in which the game is over.
std::string ResultLine(const Search& search, const v1::Outcome& outcome);

// "node 1234, time 0.050"
std::string EffortText(int64_t node_count, double seconds);

}  // namespace brett::cassio
