#pragma once

#include <string>

#include "adapters/review/reviewed_game.h"

namespace brett::review {

// For a terminal: the table of moves, a small graph, and each player's worst moves.
std::string ReviewText(const ReviewedGame& game);

}  // namespace brett::review
