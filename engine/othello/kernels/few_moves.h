// Brings FewMoves and FewSquares into namespace BRETT_TARGET.
//
// FewSquares(squares) prepares for moves on up to eight squares, on any board.
// FewMoves<kEmpties>(board, moves, odd, squares) hands out `moves`, which lie among those squares,
// in the order of SolverCost, the lower square first among equals.
#pragma once

#include "engine/support/target.h"

#ifdef BRETT_TARGET_AVX512
#include "engine/othello/kernels/few_moves_in_lanes.h"
#else
#include "engine/othello/kernels/few_moves_in_turn.h"
#endif
