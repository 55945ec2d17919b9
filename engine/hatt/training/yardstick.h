// Holds a player's moves against perfect play.
#pragma once

#include "engine/core/search.h"
#include "engine/hatt/training/two_hats_each.h"

namespace brett::hatt {

struct YardstickResult {
  double mean_loss = 0;   // Of the chance to win, for each move.
  double margin = 0;      // Of 95% for that mean.
  double best_share = 0;  // Of the moves that lose next to nothing.
};

// Has `searcher` move in held-out positions, each with a random roll.
YardstickResult HoldAgainst(const TwoHatsEach& solved, Searcher& searcher, const Limits& limits,
                            int position_count, Random random);

}  // namespace brett::hatt
