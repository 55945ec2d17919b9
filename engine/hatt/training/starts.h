// The rules and positions from which practice games begin.
#pragma once

#include "engine/hatt/rules/position.h"
#include "engine/support/random.h"

namespace brett::hatt {

// Any number of players and any variant, mostly on the standard board and by the printed rules.
Setup RandomSetup(Random& random);

// Unfinished, and from any stage of a game.
Position RandomStart(const Setup& setup, Random& random);

int RandomColour(ColourSet colours, Random& random);

}  // namespace brett::hatt
