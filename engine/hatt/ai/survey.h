// What one look at a position finds, for the inputs of every seat to draw on.
#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "engine/hatt/rules/moves.h"
#include "engine/hatt/rules/threats.h"
#include "engine/support/target.h"

BRETT_TARGET_BEGIN
namespace brett::hatt::BRETT_TARGET {

// How some piles bear on each field.
struct Presence {
  using Steps = std::array<uint8_t, kMaxFields>;

  Presence() {
    nearest.fill(UINT8_MAX);
    second_nearest.fill(UINT8_MAX);
  }

  void AddPile(const Board& board, Field field) {
    const Board::Reach& reach = board.ReachOf(field);
    in_double_range |= in_range & reach.any_end;
    in_range |= reach.any_end;
    within_9 |= reach.within_9;
    within_12 |= reach.within_12;
    AddDistances(board.DistancesFrom(field));
  }

  void Add(const Presence& other) {
    in_double_range |= other.in_double_range | (in_range & other.in_range);
    in_range |= other.in_range;
    within_9 |= other.within_9;
    within_12 |= other.within_12;
    AddDistances(other.nearest);
    AddDistances(other.second_nearest);
  }

  // A copy, so that the compiler knows that it overlaps nothing and uses vectors.
  void AddDistances(const Steps steps) {
    for (int field = 0; field < kMaxFields; ++field) {
      const uint8_t old = nearest[field];
      const uint8_t further = old > steps[field] ? old : steps[field];
      second_nearest[field] = further < second_nearest[field] ? further : second_nearest[field];
      nearest[field] = old < steps[field] ? old : steps[field];
    }
  }

  alignas(64) Steps nearest;
  Steps second_nearest;
  FieldSet in_range = 0;
  FieldSet in_double_range = 0;  // Of two piles.
  FieldSet within_9 = 0;
  FieldSet within_12 = 0;
};

class Survey {
 public:
  struct OwnedStack {
    int colour;
    Stack stack;
  };

  Survey(const Setup& setup, const Position& position)
      : threats(setup, position),
        quiet_limit(QuietLimitIn(setup, position)),
        leaders(FinalShares(setup, position)) {
    for (int colour = 0; colour < kColourCount; ++colour) {
      for (const Stack& stack : position.stacks[colour]) {
        // The hats on a start field cover no more than one of them does.
        if (stack.field == setup.StartOf(colour) && at_home[colour]++ > 0) continue;
        presence[colour].AddPile(*setup.board, stack.field);
        prisoners[colour] += stack.under;
        exposed_[exposed_count_] = {colour, stack};
        exposed_count_ += threats.ByAnyone(colour, stack.field) != 0 ? 1 : 0;
      }
    }
    if (quiet_limit == 0) return;
    const auto moves_left = static_cast<float>(quiet_limit - position.quiet);
    urgency = {100 / (100 + moves_left), 20 / (20 + moves_left), 3 / (3 + moves_left)};
  }

  // The piles that someone can take. Most cannot be, and need no further look.
  std::span<const OwnedStack> exposed() const { return {exposed_.data(), exposed_count_}; }

  const Threats threats;
  const int quiet_limit;
  const Shares leaders;  // Who would win by the quiet limit.
  std::array<Presence, kColourCount> presence;
  std::array<int, kColourCount> at_home{};
  std::array<Hats, kColourCount> prisoners;  // Under each colour's towers.
  std::array<float, 3> urgency{};            // How near the quiet limit is, on three scales.

 private:
  std::array<OwnedStack, kColourCount * kMaxHats + 1> exposed_;
  size_t exposed_count_ = 0;
};

}  // namespace brett::hatt::BRETT_TARGET
BRETT_TARGET_END
