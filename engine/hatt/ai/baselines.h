// Scripted players to measure against, and to learn against. docs/hatt.md defines the named ones.
#pragma once

#include "engine/hatt/rules/moves.h"
#include "engine/support/random.h"

namespace brett::hatt {

// It plays the move with the most points. The defaults are `careful`.
struct Script {
  int random_percent = 0;  // Turns in a hundred on which it plays any move.
  int greedy_percent = 0;  // Of the others, those on which it plays as `greedy`.
  int capture = 60;        // Points for each hat taken.
  int delivery = 30;       // For each hat brought home.
  int homeward = 1;        // For each step that takes a hat in a tower nearer home.
  int risk = -10;          // For each own hat, and each face that would take it.
  int shelter = 0;         // For each pile on a free zone or its start field.
  int distance = 0;        // For each step from the moved pile to the nearest opposing one.
};

inline constexpr Script kRandomScript = {.random_percent = 100};
inline constexpr Script kGreedyScript = {.greedy_percent = 100};
inline constexpr Script kCarefulScript = {};
inline constexpr Script kSloppyScript = {.greedy_percent = 10};

// Its choice among the legal `moves`. Ties are broken at random.
Move ChooseAs(const Script& script, const Setup& setup, const Position& position,
              const MoveList& moves, Random& random);

}  // namespace brett::hatt
