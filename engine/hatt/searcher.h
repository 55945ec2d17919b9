// The Hatt over Hatt search behind the game contract: levels, limits and the form of the answer.
#pragma once

#include <memory>

#include "engine/core/search.h"
#include "engine/hatt/ai/evaluator.h"

namespace brett::hatt {

std::unique_ptr<Searcher> NewSearcher(const Evaluator& evaluator, size_t table_bytes);

}  // namespace brett::hatt
