// The search: an average over the die, and at each turn the move best for the mover's side (max-n).
#pragma once

#include <cstdint>
#include <span>

#include "engine/core/budget.h"
#include "engine/hatt/ai/table.h"
#include "engine/hatt/rules/moves.h"

namespace brett::hatt {

struct RatedMove {
  Move move;
  Verdict verdict;
  float value;  // To the mover's side; the highest is played.
};

// One search of one position. It allocates nothing.
class Expectimax {
 public:
  // Searches for the mover of `root`, which is unfinished. `table` serves only this setup.
  Expectimax(const Setup& setup, const Position& root, const Evaluator& evaluator, Table& table);

  // Searches one ply deeper than before, where a ply is a move and the roll after it. Returns
  // false, and keeps the earlier results, if the budget runs out. The first ply ignores the budget.
  // Moves far worse than the best are dropped, except for the `kept_count` best.
  bool Deepen(Budget* budget, int kept_count);

  // Best first; none if a roll is due.
  std::span<const RatedMove> moves() const {
    return {moves_.data(), static_cast<size_t>(move_count_)};
  }
  // How many of the first moves are still being deepened.
  int live_count() const { return live_count_; }
  // Of the root, with the best play found.
  const Verdict& verdict() const { return verdict_; }
  int depth() const { return depth_; }
  int64_t node_count() const { return node_count_; }

 private:
  Verdict BeforeRoll(const Position& position, int depth);
  Verdict OverAllRolls(Position position, int depth);
  Verdict AfterRoll(const Position& position, int depth);
  RatedMove Rate(const Position& position, const Move& move, int depth);

  const Setup& setup_;
  const Position root_;
  const int patience_ = PatienceAfter(root_.quiet, setup_);
  const Evaluator& evaluator_;
  Table& table_;
  Budget* budget_ = nullptr;
  bool stopped_ = false;
  int depth_ = 0;
  int64_t node_count_ = 0;
  Verdict verdict_;
  std::array<RatedMove, MoveList::kCapacity> moves_;
  int move_count_ = 0;
  int live_count_ = 0;
};

}  // namespace brett::hatt
