// The match that new weights must win before they play the next training games.
#pragma once

#include "engine/othello/search/tree_search.h"

namespace brett::othello {

struct GateResult {
  double share;   // The challenger's, of the points.
  double margin;  // Of 95% for that share.
};

// Plays `pair_count` random, fairly even openings from both sides, at equal nodes.
GateResult PlayGate(const CpuPath& path, const Weights& challenger, const Weights& holder,
                    int pair_count, uint64_t seed, int thread_count);

}  // namespace brett::othello
