// Principal variation search, guided by the evaluation. It also does the upper part of a solve.
#pragma once

#include "engine/othello/search/tree_search.h"
#include "engine/support/target.h"

namespace brett::othello::BRETT_TARGET {

// See CpuPath::search.
Score SearchTree(SearchContext& context, Board board, int depth, Score alpha, Score beta,
                 Line& line);

}  // namespace brett::othello::BRETT_TARGET
