// Measures how far a network's scores can be trusted, for Multi-ProbCut and for win chances.
#pragma once

#include <span>

#include "engine/lab/othello/corpus.h"
#include "engine/othello/search/tree_search.h"

namespace brett::lab {

// Searches `position_count` positions from `games` at every depth up to a small one, with no
// pruning, and fits smooth curves through the gaps between the scores.
othello::Calibration Calibrate(const othello::CpuPath& path, const othello::Weights& weights,
                               std::span<const CorpusGame> games, int position_count,
                               int thread_count);

}  // namespace brett::lab
