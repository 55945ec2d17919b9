// The review page's pictures, in SVG. The page's style sheet colours the graph.
#pragma once

#include <string>

#include "adapters/review/reviewed_game.h"

namespace brett::review {

// With the numbers of `marked` moves on it, as links.
std::string GraphFigure(const Graph& graph, const std::vector<int>& marked);

// The board before `action`, with the move played and the best one.
std::string BoardFigure(const v1::Board& board, const v1::ListLegalMovesResponse& before,
                        const v1::MoveReview& action, int number);

}  // namespace brett::review
