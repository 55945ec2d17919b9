// What the lab's Othello tools share: loading weights, and searching one position after another.
#pragma once

#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "engine/othello/eval/weights_file.h"
#include "engine/othello/search/root_search.h"

namespace brett::othello {

// "built-in" and the empty path name the weights in the program; "none" names all zeros.
inline absl::StatusOr<std::unique_ptr<Weights>> LoadOthelloWeights(const std::string& path) {
  if (path.empty() || path == "built-in") return std::make_unique<Weights>(BuiltInWeights());
  if (path == "none") return std::make_unique<Weights>();
  return ReadWeightsFile(path, ParseWeights);
}

// One thread's search, with a table of its own.
class Analyst {
 public:
  Analyst(const CpuPath& path, const Weights& weights, size_t table_bytes)
      : path_(path), weights_(weights), table_(table_bytes) {}

  const CpuPath& path() const { return path_; }
  void Forget() {
    table_.Forget();
    table_.BeginSearch();  // For Glance, whose searches all count as one.
  }

  // The game on `board` is not over.
  std::vector<RootMove> Search(Board board, const Goal& goal) {
    SearchContext context = {weights_, table_, EmptiesRule::kWinner};
    return RootSearch(path_, context, board, goal).Run().best;
  }

  struct Verdict {
    Square move;
    Score score;
  };

  // One pass at that depth, for a mover who has a move. At the depths of self-play that is far
  // quicker than deepening step by step.
  Verdict Glance(Board board, int depth) {
    context_.confidence = depth >= Count(board.Empties()) ? Confidence::kFull : Confidence::kLowest;
    Line line;
    const Score score = path_.search(context_, board, depth, -kInfinity, kInfinity, line);
    return {*line.begin(), score};
  }

  // The best move that a search of so many nodes finds.
  Square Choose(Board board, int64_t node_count) {
    SearchContext context = {weights_, table_, EmptiesRule::kWinner};
    SearchControl control;
    Budget budget({.limits = {.node_count = node_count}}, {}, kNodesPerCheck, control);
    return RootSearch(path_, context, board, {.skips_depths = true}).Run(budget).best[0].move;
  }

  // The network's word, with no search.
  Score Evaluate(Board board) { return Assess(board).score; }
  Assessment Assess(Board board) { return path_.assess(context_, board); }

 private:
  const CpuPath& path_;
  const Weights& weights_;
  Table table_;
  SearchContext context_ = {weights_, table_, EmptiesRule::kWinner};
};

}  // namespace brett::othello
