// Solved endings of two colours: one hat against one, and two against one.
//
// A value is the first colour's share of the win with perfect play and no quiet limit, where a game
// that never ends is shared.
#pragma once

#include <cstdint>
#include <optional>

#include "engine/hatt/rules/position.h"

namespace brett::hatt {

// Numbers the endings in which `strong` has one or two hats left in the game and `weak` has one.
struct EndingIndex {
  int field_count;
  int strong;
  int weak;

  int Size() const {
    return 2 * field_count * (field_count * (field_count + 1) / 2 + 2 * field_count);
  }

  // None if the position is of another kind. `fields` renames the fields first.
  std::optional<int> Of(const Position& position, const std::vector<Field>& fields) const;
};

// What the built-in file holds, in this order. Turning and mirroring the board gives every other
// pair of colours.
struct EndingKind {
  int strong;
  int weak;
  bool sweep;
};
inline constexpr std::array<EndingKind, 4> kEndingKinds = {
    {{0, 1, false}, {0, 1, true}, {0, 2, false}, {0, 2, true}}};

inline constexpr int kEndingsFormatVersion = 1;
inline constexpr float kEndingScale = 65535;  // A value is stored as this many parts of one.

// None unless the tables cover the position: the standard board, no teams, lap or quiet limit.
std::optional<Shares> LookUpEnding(const Setup& setup, const Position& position);

}  // namespace brett::hatt
