// What the lab's Othello tools share: loading weights, and searching one position after another.
#pragma once

#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "engine/core/weights_file.h"
#include "engine/othello/search/root_search.h"

namespace brett::lab {

// "built-in" and the empty path name the weights in the program; "none" names all zeros.
inline absl::StatusOr<std::unique_ptr<othello::Weights>> LoadOthelloWeights(
    const std::string& path) {
  using othello::Weights;
  if (path.empty() || path == "built-in")
    return std::make_unique<Weights>(othello::BuiltInWeights());
  if (path == "none") return std::make_unique<Weights>();
  return ReadWeights<Weights>(path);
}

// One thread's search, with a table of its own.
class Analyst {
 public:
  Analyst(const othello::CpuPath& path, const othello::Weights& weights, size_t table_bytes)
      : path_(path), weights_(weights), table_(table_bytes) {}

  const othello::CpuPath& path() const { return path_; }
  void Forget() { table_.Forget(); }

  // The game on `board` is not over.
  std::vector<othello::RootMove> Search(othello::Board board, const othello::Goal& goal) {
    othello::SearchContext context = {weights_, table_, othello::EmptiesRule::kWinner};
    return othello::RootSearch(path_, context, board, goal).Run().best;
  }

  // The network's score, with no search.
  othello::Score Guess(othello::Board board) {
    othello::SearchContext context = {weights_, table_, othello::EmptiesRule::kWinner};
    othello::Line line;
    return path_.search(context, board, 0, -othello::kInfinity, othello::kInfinity, line);
  }

 private:
  const othello::CpuPath& path_;
  const othello::Weights& weights_;
  othello::Table table_;
};

}  // namespace brett::lab
