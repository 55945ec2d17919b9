// Puts what a search found into the terms of the game contract.
#pragma once

#include "engine/core/search.h"
#include "engine/othello/notation.h"
#include "engine/othello/search/root_search.h"

namespace brett::othello {

enum class Source { kSearch, kBook };

// Keeps the first `candidate_count` moves.
Analysis Describe(const RootResult& result, Source source, const ColouredBoard& position,
                  const Calibration& calibration, int candidate_count);

}  // namespace brett::othello
