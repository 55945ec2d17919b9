#pragma once

#include <map>
#include <string>

#include "adapters/review/reviewed_game.h"

namespace brett::review {

// The legal moves and the state before each of the worst moves, by its number.
using TurningPoints = std::map<int, v1::ListLegalMovesResponse>;

// One HTML page that loads nothing and runs no script.
std::string ReviewPage(const ReviewedGame& game, const TurningPoints& turning_points);

}  // namespace brett::review
