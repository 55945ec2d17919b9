// The exact solver for the last empty squares, where evaluating costs more than it saves.
#pragma once

#include "engine/othello/search/tree_search.h"
#include "engine/support/target.h"

namespace brett::othello::BRETT_TARGET {

// A solve this small takes microseconds, so it never checks the budget.
inline constexpr int kSolverEmpties = 11;

// Whether the mover, whose legal moves are `moves`, ends more than `alpha` whole discs ahead. It
// says no more than that, so that CPU paths which find out differently still search alike.
bool EndsAbove(SearchContext& context, Board board, Bitboard moves, int alpha);

}  // namespace brett::othello::BRETT_TARGET
