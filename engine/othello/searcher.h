// The Othello search behind the game contract: levels, limits and the form of the answer.
#pragma once

#include <memory>

#include "engine/core/search.h"
#include "engine/othello/search/tree_search.h"

namespace brett::othello {

// `weights` must outlive the searcher.
// Null `weights` stand for the built-in ones.
std::unique_ptr<Searcher> NewSearcher(const CpuPath& path, const Weights* weights, EmptiesRule rule,
                                      size_t table_bytes);

}  // namespace brett::othello
