// Brings FewMoves into namespace BRETT_TARGET. FewMoves<kEmpties>(board, moves, odd) hands out up
// to eight moves in the order of SolverCost, the lower square first among equals.
#pragma once

#include "engine/support/target.h"

#ifdef BRETT_TARGET_AVX512
#include "engine/othello/kernels/few_moves_in_lanes.h"
#else
#include "engine/othello/kernels/few_moves_in_turn.h"
#endif
