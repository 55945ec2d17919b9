// Brings LastFourEndAbove(board, moves, alpha, odd, rule) into namespace BRETT_TARGET. It tells
// whether the mover ends more than `alpha` discs ahead. `board` has four empty squares, `moves` are
// the legal ones and not none, and `odd` are the quadrants with an odd number of them.
#pragma once

#include "engine/support/target.h"

#ifdef BRETT_TARGET_AVX512
#include "engine/othello/kernels/last_four_in_lanes.h"
#else
#include "engine/othello/kernels/last_four_in_turn.h"
#endif
