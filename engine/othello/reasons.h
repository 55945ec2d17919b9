// What a move does, in terms that a player can check on the board.
#pragma once

#include <vector>

#include "engine/core/search.h"
#include "engine/othello/board.h"

namespace brett::othello {

// Never none. `is_proven_win` is the search's word; the rest follows from the board.
std::vector<Reason> ReasonsFor(Board board, Square move, bool is_proven_win);

}  // namespace brett::othello
