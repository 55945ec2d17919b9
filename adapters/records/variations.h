// A record's variations, as JSON and as a tree for writers to walk.
#pragma once

#include <map>
#include <nlohmann/json_fwd.hpp>
#include <span>

#include "adapters/records/record.h"

namespace brett::records {

inline constexpr size_t kMostVariations = 10'000;
inline constexpr int kDeepestVariation = 200;

// The list under "variations", if there is one. Throws if it is of another shape.
std::vector<Variation> VariationsIn(const nlohmann::json& object);
nlohmann::json JsonOf(const std::vector<Variation>& variations);

absl::Status CheckVariationCount(const Record& record);
// Whether each leaves an earlier line at a move that it has, and all are within the limits.
absl::Status CheckVariations(const Record& record);

struct Line {
  std::span<const std::string> moves;
  size_t first_ply = 0;  // Even if Black makes its first move.
  // By how many of the moves come before them: the lines that leave this one.
  std::map<size_t, std::vector<size_t>> forks;
};

// The game and then its variations, of a record that has passed the check and outlives them.
std::vector<Line> LinesOf(const Record& record);

}  // namespace brett::records
