// The search: an average over the die, and at each turn the move best for the mover's side (max-n).
#pragma once

#include <cstdint>
#include <span>

#include "engine/core/budget.h"
#include "engine/hatt/ai/evaluator.h"
#include "engine/hatt/rules/moves.h"

namespace brett::hatt {

struct Prospect {
  Shares shares;
  bool is_proven;  // Every line ended, and none was left out.
};

struct RatedMove {
  Move move;
  Prospect prospect;
  float worth;  // To the mover's side; the highest is played.
};

// One search of one position. It allocates nothing.
class Expectimax {
 public:
  // Searches for the mover of `root`, which is unfinished.
  Expectimax(const Setup& setup, const Position& root, const Evaluator& evaluator);

  // Searches one ply deeper than before, where a ply is a move and the roll after it. Returns
  // false, and keeps the earlier results, if the budget runs out. The first ply ignores the budget.
  // Moves far worse than the best are dropped, except for the `kept_count` best.
  bool Deepen(Budget* budget, int kept_count);

  // Best first; none if a roll is due.
  std::span<const RatedMove> moves() const {
    return {moves_.data(), static_cast<size_t>(move_count_)};
  }
  // Of the root, with the best play found.
  const Prospect& prospect() const { return prospect_; }
  int depth() const { return depth_; }
  int64_t node_count() const { return node_count_; }

 private:
  Prospect BeforeRoll(Position position, int depth);
  Prospect AfterRoll(const Position& position, int depth);
  RatedMove Rate(const Position& position, const Move& move, int depth);

  const Setup& setup_;
  const Position root_;
  const Evaluator& evaluator_;
  Budget* budget_ = nullptr;
  bool stopped_ = false;
  int depth_ = 0;
  int64_t node_count_ = 0;
  Prospect prospect_{};
  std::array<RatedMove, MoveList::kCapacity> moves_;
  int move_count_ = 0;
  int live_count_ = 0;  // How many of the first moves are still being deepened.
};

}  // namespace brett::hatt
