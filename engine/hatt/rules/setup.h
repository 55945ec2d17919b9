// Everything that is agreed before a game of Hatt over Hatt begins.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "engine/core/game.h"
#include "engine/hatt/rules/board.h"

namespace brett::hatt {

inline constexpr int kMaxHats = 6;
inline constexpr int kUnattendedQuietLimit = 200;

struct Setup {
  std::shared_ptr<const Board> board = Board::Standard();
  ColourSet colours = 0b1111;
  std::optional<int> first;
  int hats = kMaxHats;
  bool teams = false;
  bool sweep = false;
  bool lap = false;
  int quiet_limit = 0;  // 0 for none. Play goes by QuietLimitIn.
  ColourSet people = 0;

  // The colour and its partner, if it has one.
  ColourSet SideOf(int colour) const { return teams ? 0b0101U << (colour % 2) : Only(colour); }
  ColourSet OpponentsOf(int colour) const { return colours & ~SideOf(colour); }
  Field StartOf(int colour) const { return board->plan().starts[colour]; }
  // Where `attacker` can take a pile of `victim`'s.
  FieldSet Exposure(int attacker, int victim) const {
    return Has(OpponentsOf(attacker), victim) ? ~board->Shelters(victim) : 0;
  }

  bool operator==(const Setup&) const = default;
};

std::vector<GameInfo::Option> SetupOptions();

absl::StatusOr<Setup> ParseSetup(const Options& options);

}  // namespace brett::hatt
