// How many turns a player will wait: a win counts 1 / patience less for each turn that it takes.
//
// A value is always that of a game in which the patience never changes. If it allowed for the fresh
// patience that a capture brings, the player would give hats away just to regain it.
#pragma once

#include <algorithm>
#include <bit>

#include "engine/hatt/rules/position.h"

namespace brett::hatt {

inline constexpr int kLeastPatience = 200;
inline constexpr int kWornPatience = 250;  // The least of full strength with two sides.
inline constexpr int kMostPatience = 12800;

inline bool HasTwoSides(const Setup& setup) {
  return setup.teams || std::popcount(setup.colours) == 2;
}

// That of full strength, when nothing has been captured for `quiet` moves.
inline int PatienceAfter(int quiet, const Setup& setup) {
  // Among three or four sides, whoever attacks first helps the rest, so with more all would wait.
  if (!HasTwoSides(setup)) {
    constexpr int64_t kMovesToHalf = 600;
    return std::max(kLeastPatience, static_cast<int>(1250 * kMovesToHalf / (kMovesToHalf + quiet)));
  }
  // It lasts through an ordinary calm and then falls steeply, since a camper never comes out.
  constexpr double kMovesToHalf = 250;
  const double calm = quiet / kMovesToHalf;
  return std::max(kWornPatience, static_cast<int>(4800 / (1 + calm * calm * calm * calm)));
}

// Under a quiet limit, which ends the game anyway, a late win is as good as an early one.
inline float DiscountIn(const Setup& setup, const Position& position, int patience) {
  return QuietLimitIn(setup, position) > 0 ? 1 : 1 - 1 / static_cast<float>(patience);
}

}  // namespace brett::hatt
