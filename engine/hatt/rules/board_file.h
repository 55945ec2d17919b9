// A board as its file describes it. docs/hatt.md gives the format.
#pragma once

#include <array>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "engine/core/game.h"
#include "engine/hatt/rules/colours.h"

namespace brett::hatt {

// An index into BoardPlan::fields.
using Field = int;

inline constexpr int kMaxFields = 128;
inline constexpr Field kNoField = -1;

struct BoardPlan {
  std::vector<Layout::Field> fields;
  std::set<std::pair<Field, Field>> edges;  // The lower field first.
  std::vector<Field> circle;                // In its + direction; empty if there is none.
  std::array<Field, kColourCount> starts = {kNoField, kNoField, kNoField, kNoField};
  std::vector<int> zone_colours;  // For each field; kNoColour if it is plain.

  std::optional<Field> Find(absl::string_view name) const;
  const std::string& NameOf(Field field) const { return fields[field].name; }
  bool Joins(Field a, Field b) const { return edges.contains(std::minmax(a, b)); }
};

// Errors name the line.
absl::StatusOr<BoardPlan> ParseBoardFile(absl::string_view bytes);

}  // namespace brett::hatt
