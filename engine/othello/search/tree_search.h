// The door from the root of a search into the code that is compiled for each instruction set.
#pragma once

#include <cstdint>
#include <memory>

#include "engine/core/budget.h"
#include "engine/core/simd.h"
#include "engine/othello/board.h"
#include "engine/othello/eval/weights.h"
#include "engine/othello/search/abdada.h"
#include "engine/othello/search/ending_table.h"
#include "engine/othello/search/line.h"
#include "engine/othello/search/table.h"

namespace brett::othello {

// About a fifth of a millisecond.
inline constexpr int64_t kNodesPerCheck = 4096;

// What every node of one thread's search shares.
struct SearchContext {
  const Weights& weights;
  Table& table;
  EmptiesRule rule;
  Budget* budget = nullptr;  // Without one, nothing stops the search.
  Confidence confidence = Confidence::kFull;
  int64_t node_count = 0;
  bool stopped = false;                       // Once set, returned scores mean nothing.
  std::unique_ptr<EndingTable> ending_table;  // Made when first needed.

  Abdada* abdada = nullptr;       // In a parallel search.
  uint64_t task_number = 0;       // What a helper is working on; 0 for the leader.
  int64_t handed_node_count = 0;  // The nodes that a helper has told the leader of.
};

// The entry points of one instruction set. A search goes through here once for each root move.
struct CpuPath {
  Bitboard (*legal_moves)(Board board);
  Bitboard (*flips)(Board board, Square move);
  uint64_t (*perft)(Board board, int depth);
  Assessment (*assess)(SearchContext& context, Board board);

  // Alpha-beta. Passes use up no depth, so a depth of the number of empty squares reaches
  // the end of the game. Fills `line` if the score lies inside the window.
  Score (*search)(SearchContext& context, Board board, int depth, Score alpha, Score beta,
                  Line& line);
};

// The CPU must support `simd`.
const CpuPath& PathFor(Simd simd);

}  // namespace brett::othello
