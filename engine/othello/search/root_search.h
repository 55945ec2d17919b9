// Iterative deepening over the moves at the root, keeping exact scores for the best few.
#pragma once

#include <functional>
#include <vector>

#include "engine/othello/search/tree_search.h"

namespace brett::othello {

// One pass of iterative deepening.
struct Iteration {
  int depth = 0;
  Confidence confidence = Confidence::kLow;
};

// The passes that lead to `max_depth`: ever deeper, and then, if that depth reaches the end of the
// game, ever more careful.
std::vector<Iteration> PlanIterations(int empties, int max_depth);

struct RootMove {
  Square move = kNoMove;
  Score score = 0;
  Line line;  // Begins with `move`.
};

struct RootResult {
  std::vector<RootMove> best;  // Best first.
  Iteration iteration;
  bool complete = false;  // Whether that iteration saw every move.
};

class RootSearch {
 public:
  // The game on `board` is not over.
  RootSearch(const CpuPath& path, SearchContext& context, Board board, int candidate_count);

  // Searches until `max_depth` is done or the budget is spent. The first iteration always finishes.
  // Calls `on_iteration`, if set, after each iteration but the last.
  RootResult Run(int max_depth, Budget& budget,
                 const std::function<void(const RootResult&)>& on_iteration = {});

 private:
  // Returns how many moves it has searched; all of them unless the budget ran out.
  int Iterate(int depth);
  // Finds the move's exact score, starting from `guess`, or shows that it is at most `floor`.
  void Pinpoint(RootMove& move, int depth, Score guess, Score floor);
  Score SearchMove(Square move, int depth, Score alpha, Score beta, Line& line);

  const CpuPath& path_;
  SearchContext& context_;
  const Board board_;
  const int empties_;
  std::vector<RootMove> moves_;  // The first candidate_count_ are sorted and have exact scores.
  int candidate_count_;
};

}  // namespace brett::othello
