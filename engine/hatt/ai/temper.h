// Play by the network's word on each move, with the faults that people have.
#pragma once

#include "engine/hatt/ai/evaluator.h"
#include "engine/hatt/rules/moves.h"
#include "engine/support/random.h"

namespace brett::hatt {

struct Temper {
  int patience = kLeastPatience;
  // Turns in a hundred on which it thinks only of its own next roll, and sees no threat.
  int careless_percent = 0;
  // Turns in a hundred on which it will not take a tower home, but stays out for more.
  int lingering_percent = 0;
  // Turns in a hundred on which it takes the first move that it sees.
  int hasty_percent = 0;
};

struct Choice {
  Move move;
  Prospect prospect;  // After the move, as the player saw it.
};

// Announcing a lap binds the runner to nothing, so the same move without that is never better.
inline bool ForgoesALap(const Setup& setup, const Position& position, const Move& move) {
  return setup.lap && !move.announces && IsLegal(setup, position, {move.route, move.stack, true});
}

// Its choice among the legal `moves`.
Choice ChooseAs(const Temper& temper, const Evaluator& evaluator, const Setup& setup,
                const Position& position, const MoveList& moves, Random& random);

}  // namespace brett::hatt
