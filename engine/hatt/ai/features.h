// What the network is told about a position. No input names a field, so it carries over to any
// board: they count hats, threats, ways out, distances and time.
#pragma once

#include <array>

#include "engine/hatt/ai/network.h"
#include "engine/hatt/rules/position.h"

namespace brett::hatt {

// The colours that still matter, in the order in which they will move.
struct Seating {
  std::array<int, kColourCount> colours;
  int count = 0;
  int side_count = 0;  // The network has an output for each of this many first seats.
};

Seating SeatingOf(const Setup& setup, const Position& position);

// The position is unfinished, and its die is ignored. `hero` is the side that Brett plays against
// opponents of unknown skill; with none, Brett plays every side.
Inputs FeaturesOf(const Setup& setup, const Position& position, const Seating& seating,
                  ColourSet hero);

}  // namespace brett::hatt
