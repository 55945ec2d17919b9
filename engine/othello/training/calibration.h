// Measures how far a network's scores can be trusted, for Multi-ProbCut and for win chances.
#pragma once

#include <span>

#include "engine/othello/search/tree_search.h"
#include "engine/othello/training/corpus.h"

namespace brett::othello {

// Searches `position_count` positions from `games` at every depth up to a small one, with no
// pruning, and fits smooth curves through the gaps between the scores. Plays others out, to see how
// often a lead wins.
void Calibrate(const CpuPath& path, Weights& weights, std::span<const CorpusGame> games,
               int position_count, int thread_count);

}  // namespace brett::othello
