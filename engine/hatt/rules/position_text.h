// Positions as text: "j1:r,r/g2:rgb/d2:bg r 3 0 -".
#pragma once

#include <string>

#include "engine/hatt/rules/position.h"

namespace brett::hatt {

// The top hat, and then the others in turn order: "brgg".
std::string PileText(int top, Hats under);

struct ParsedPile {
  int top;
  Hats under;
};

// Takes lower case only.
absl::StatusOr<ParsedPile> ParsePile(absl::string_view text);

// "1" to "6".
std::optional<int> ParseFace(absl::string_view text);

std::string PositionText(const Setup& setup, const Position& position);

// Refuses a position that play cannot hold.
absl::StatusOr<Position> ParsePosition(const Setup& setup, absl::string_view text);

// The least text among the position's images under the symmetries that keep the order of play.
std::string CanonicalText(const Setup& setup, const Position& position);

}  // namespace brett::hatt
