// What a move does, in words that a player can check on the board.
#pragma once

#include <vector>

#include "engine/core/search.h"
#include "engine/hatt/rules/moves.h"

namespace brett::hatt {

std::vector<Reason> ReasonsFor(const Setup& setup, const Position& position, const Move& move);

}  // namespace brett::hatt
