// What a network is told about a position. No input names a field, so it carries over to any
// board: they count hats, threats, ways out, distances and time.
#pragma once

#include <array>

#include "engine/hatt/ai/network.h"
#include "engine/hatt/ai/patience.h"
#include "engine/hatt/rules/position.h"

namespace brett::hatt {

// The inputs for the game come first. Those of each seat follow: a summary, and then its piles.
// Trained weights depend on this order, so a change needs a new format.
inline constexpr int kGameInputs = 15;
inline constexpr int kSummaryInputs = 56;
inline constexpr int kSeatInputs = 294;

constexpr int FirstInputOf(int seat) { return kGameInputs + seat * kSeatInputs; }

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
