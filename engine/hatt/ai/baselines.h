// Simple players to measure against, and to learn against. docs/hatt.md defines them.
#pragma once

#include "engine/core/random.h"
#include "engine/hatt/rules/moves.h"

namespace brett::hatt {

enum class Baseline { kRandom, kGreedy, kCareful, kSloppy };

// The index of its choice among the legal `moves`. Ties are broken at random.
int ChooseAs(Baseline baseline, const Setup& setup, const Position& position, const MoveList& moves,
             Random& random);

}  // namespace brett::hatt
