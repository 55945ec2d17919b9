// The exact solver for the last empty squares, where evaluating costs more than it saves.
#pragma once

#include "engine/core/target.h"
#include "engine/othello/search/tree_search.h"

namespace brett::othello::BRETT_TARGET {

// A solve this small takes well under a millisecond, so it never checks the budget.
inline constexpr int kSolverEmpties = 11;

// Fail-soft, with the window (alpha, alpha + 1).
Score SolveEndgame(SearchContext& context, Board board, Score alpha);

}  // namespace brett::othello::BRETT_TARGET
