// Iterative deepening over the moves at the root, keeping exact scores for the best few.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "engine/othello/search/helper_threads.h"
#include "engine/othello/search/tree_search.h"

namespace brett::othello {

// What a search is to find out.
struct Goal {
  int depth = kSquareCount;  // The number of empty squares, or more, reaches the end of the game.
  int candidate_count = 1;
  // The last depth gives only a bound for a score that is not strictly between these.
  Score lower = -kInfinity;
  Score upper = kInfinity;
  // Without one, a search is as bold as plays best, and a solve goes on to a proof.
  std::optional<Confidence> confidence;
  // Whether only the last iteration matters, so that the others should cost little.
  bool is_direct = false;
  // Whether to deepen two plies at a time on the way to the end of the game. That gets more out of
  // a budget, but whoever watches an endless search may be waiting for one depth.
  bool skips_depths = false;
};

// One pass of iterative deepening.
struct Iteration {
  int depth = 0;
  Confidence confidence = Confidence::kLowest;
};

// Ever deeper, and then, if the goal is the end of the game, ever more careful.
std::vector<Iteration> PlanIterations(int empties, const Goal& goal);

enum class Bound { kNone, kAtLeast, kAtMost };

struct RootMove {
  Square move = kNoMove;
  Score score = 0;
  Bound bound = Bound::kNone;
  Line line;               // Begins with `move`.
  int64_t node_count = 0;  // Of the latest iteration.
};

struct RootResult {
  std::vector<RootMove> best;  // Best first.
  Iteration iteration;
  bool complete = false;  // Whether that iteration saw every move.
};

class RootSearch {
 public:
  using Listener = std::function<void(const RootResult&)>;

  // The game on `board` is not over. Without helpers, the calling thread searches alone.
  RootSearch(const CpuPath& path, SearchContext& context, Board board, const Goal& goal,
             HelperThreads* helpers = nullptr);

  // Searches until the goal is reached or the budget is spent. The first iteration always finishes.
  // Calls `on_iteration`, if set, after each iteration but the last.
  RootResult Run(Budget& budget, const Listener& on_iteration = {});
  // With no budget.
  RootResult Run();

  // After Run: adds `move` to `result` if it is not there, searched as the others were.
  void Include(Square move, Budget& budget, RootResult& result);

 private:
  // Returns how many moves it has searched; all that matter, unless the budget ran out.
  int Iterate(int depth);
  // Finds the move's score, starting from its last, or shows that it is not strictly between
  // `floor` and `ceiling`.
  void AspirationSearch(RootMove& move, int depth, Score floor, Score ceiling);
  Score SearchMove(RootMove& move, int depth, Score alpha, Score beta, Line& line);
  // How much of a move's usual time this one deserves.
  double Difficulty(const Iteration& next) const;

  const CpuPath& path_;
  SearchContext& context_;
  HelperThreads* const helpers_;
  const Board board_;
  const int empties_;
  const Goal goal_;
  std::vector<RootMove> moves_;  // The first candidate_count_ are sorted and have their scores.
  int candidate_count_;
  double wavering_ = 0;  // How often the best move has changed of late.
};

}  // namespace brett::othello
