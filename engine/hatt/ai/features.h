// What a network is told about a position. No input names a field, so it carries over to any
// board: they count hats, threats, ways out, distances and time.
#pragma once

#include <algorithm>
#include <array>
#include <bit>

#include "engine/hatt/ai/network.h"
#include "engine/hatt/rules/position.h"

namespace brett::hatt {

// The inputs for the game come first. Those of each seat follow: a summary, and then its piles.
// Trained weights depend on this order, so a change needs a new format.
inline constexpr int kGameInputs = 17;
inline constexpr int kSummaryInputs = 56;
inline constexpr int kSeatInputs = 294;

constexpr int FirstInputOf(int seat) { return kGameInputs + seat * kSeatInputs; }

// How many turns a player will wait: a win counts 1 / patience less for each turn that it takes.
inline constexpr int kLeastPatience = 200;
inline constexpr int kMostPatience = 12800;
inline constexpr int kUsualPatience = 3200;

inline bool HasTwoSides(const Setup& setup) {
  return setup.teams || std::popcount(setup.colours) == 2;
}

// That of full strength. Among three or four sides, whoever attacks first helps the others, so with
// more patience they would all wait.
inline int FullPatienceIn(const Setup& setup) {
  return HasTwoSides(setup) ? kMostPatience : kUsualPatience;
}

// A turn costs more the longer nothing has been captured, up to ten times as much at this many.
// Otherwise the cost of stalling would be too small to stand out from the network's own errors.
inline constexpr int kLongCalm = 600;

inline float CalmOf(const Position& position) {
  return static_cast<float>(std::min(position.quiet, kLongCalm)) / kLongCalm;
}

// Under a quiet limit, which ends the game anyway, a late win is as good as an early one.
inline float DiscountIn(const Setup& setup, const Position& position, int patience) {
  if (QuietLimitIn(setup, position) > 0) return 1;
  return 1 - (1 + 9 * CalmOf(position) * CalmOf(position)) / static_cast<float>(patience);
}

// The colours that still matter, in the order in which they will move.
struct Seating {
  std::array<int, kColourCount> colours;
  int count = 0;
  int side_count = 0;  // The network has outputs for this many first seats.
};

inline Seating SeatingOf(const Setup& setup, const Position& position) {
  Seating seating;
  for (int i = 0; i < kColourCount; ++i) {
    const int colour = (position.mover + i) % kColourCount;
    // Only a partner can bring back a colour that has no free hat.
    if (setup.teams || !position.stacks[colour].empty()) seating.colours[seating.count++] = colour;
  }
  seating.side_count = setup.teams ? 2 : seating.count;
  return seating;
}

}  // namespace brett::hatt
