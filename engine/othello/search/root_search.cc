#include "engine/othello/search/root_search.h"

#include <algorithm>

#include "engine/othello/kernels/portable.h"

namespace brett::othello {

std::vector<Iteration> PlanIterations(int empties, const Goal& goal) {
  std::vector<Iteration> plan;
  if (goal.depth < empties) {
    for (int depth = 1; depth <= goal.depth; ++depth) {
      plan.push_back({depth, goal.confidence.value_or(Confidence::kLowest)});
    }
    return plan;
  }
  // Beyond this depth, a selective search to the end tells more for the same time.
  const int last_depth =
      goal.is_direct ? std::max(empties - 14, empties / 4) : std::max(empties - 8, empties / 3);
  for (int depth = 1; depth <= std::max(last_depth, 1) && depth < empties; ++depth) {
    if (!goal.skips_depths || depth <= 4 || (last_depth - depth) % 2 == 0) plan.push_back({depth});
  }
  // Selective solves fill the table with good moves, which only a large exact solve repays.
  const Confidence last = goal.confidence.value_or(Confidence::kFull);
  const auto add_solve = [&](Confidence confidence, int direct_from, int from) {
    if (confidence < last && empties >= (goal.is_direct ? direct_from : from)) {
      plan.push_back({empties, confidence});
    }
  };
  add_solve(Confidence::kLowest, 17, 15);
  add_solve(Confidence::kLow, 28, 20);
  add_solve(Confidence::kMedium, 21, 18);
  add_solve(Confidence::kHigh, 26, 22);
  add_solve(Confidence::kHighest, 27, 27);
  plan.push_back({empties, last});
  return plan;
}

RootSearch::RootSearch(const CpuPath& path, SearchContext& context, Board board, const Goal& goal,
                       HelperThreads* helpers)
    : path_(path),
      context_(context),
      helpers_(helpers),
      board_(board),
      empties_(Count(board.Empties())),
      goal_(goal) {
  const Bitboard moves = path.legal_moves(board);
  moves_.reserve(Count(moves));
  for (const Square move : Squares(moves)) moves_.push_back({.move = move});
  if (moves_.empty()) moves_.push_back({.move = kPassMove});
  candidate_count_ = std::min(goal.candidate_count, static_cast<int>(moves_.size()));
}

RootResult RootSearch::Run() {
  SearchControl control;
  Budget unlimited({}, {}, INT32_MAX, control);
  return Run(unlimited);
}

RootResult RootSearch::Run(Budget& budget, const Listener& on_iteration) {
  RootResult result;
  context_.table.BeginSearch();
  for (const Iteration& iteration : PlanIterations(empties_, goal_)) {
    if (result.complete) {
      if (!budget.AllowsIteration(context_.node_count, Difficulty(iteration))) break;
      if (on_iteration) on_iteration(result);
      context_.budget = &budget;
      context_.table.GrowFor(context_.node_count);
    }
    context_.confidence = iteration.confidence;
    const Square best_before = moves_.front().move;
    const int searched = Iterate(iteration.depth);
    wavering_ = wavering_ / 2 + (moves_.front().move != best_before ? 1 : 0);
    // A broken-off iteration counts once it has seen the old candidates, which come first.
    if (searched >= candidate_count_) {
      result.best.assign(moves_.begin(), moves_.begin() + candidate_count_);
      result.iteration = iteration;
      result.complete = !context_.stopped;
    }
    if (context_.stopped) break;
  }
  context_.budget = nullptr;
  context_.stopped = false;
  return result;
}

void RootSearch::Include(Square move, Budget& budget, RootResult& result) {
  if (std::ranges::count(result.best, move, &RootMove::move) > 0) return;
  RootMove& added = result.best.emplace_back(*std::ranges::find(moves_, move, &RootMove::move));
  context_.budget = &budget;
  context_.confidence = result.iteration.confidence;
  AspirationSearch(added, result.iteration.depth, -kInfinity, kInfinity);
  result.complete = result.complete && !context_.stopped;
  context_.budget = nullptr;
  context_.stopped = false;
}

double RootSearch::Difficulty(const Iteration& next) const {
  // Rivals that take long to refute are nearly as good as the best move.
  double all_nodes = 1;
  for (const RootMove& move : moves_) all_nodes += static_cast<double>(move.node_count);
  const double rivalry = 1 - static_cast<double>(moves_.front().node_count) / all_nodes;
  // What a solve finds stays in the table, and pays for the moves after this one.
  const double reuse = next.depth >= empties_ ? 1.5 : 1;
  return (0.45 + 1.1 * rivalry + 0.35 * wavering_) * reuse;
}

int RootSearch::Iterate(int depth) {
  const bool has_window = depth >= std::min(goal_.depth, empties_);
  const Score lower = has_window ? goal_.lower : -kInfinity;
  const Score upper = has_window ? goal_.upper : kInfinity;
  for (int index = 0; index < std::ssize(moves_); ++index) {
    const bool is_challenger = index >= candidate_count_;
    const Score floor = is_challenger ? std::max(lower, moves_[candidate_count_ - 1].score) : lower;
    if (floor >= upper) break;

    RootMove move = moves_[index];
    move.node_count = 0;
    if (is_challenger) {
      move.score = SearchMove(move, depth, floor, floor + 1, move.line);
      if (context_.stopped) return index;
      move.bound = move.score > floor ? Bound::kAtLeast : Bound::kAtMost;
      move.line.Assign(move.move, {});
    }
    if (!is_challenger || (move.score > floor && move.score < upper)) {
      RootMove exact = move;
      AspirationSearch(exact, depth, floor, upper);
      if (context_.stopped && !is_challenger) return index;
      // A challenger that ran out of time here has still shown that it is better.
      if (!context_.stopped) move = exact;
    }

    // Upper bounds are a rough guide, but enough to bring the likelier challengers forward.
    moves_[index] = move;
    const auto here = moves_.begin() + index;
    const auto place = std::find_if(
        moves_.begin(), here, [&](const RootMove& other) { return other.score < move.score; });
    std::rotate(place, here, here + 1);
    if (context_.stopped) return index + 1;
  }
  return static_cast<int>(moves_.size());
}

void RootSearch::AspirationSearch(RootMove& move, int depth, Score floor, Score ceiling) {
  // Final margins are nearly always even, so a window around one even number is the tightest.
  const Score guess = std::clamp(
      depth >= empties_ ? (move.score + kDisc) & -(2 * kDisc) : move.score, floor, ceiling);
  Score width = depth <= 2 && depth < empties_ ? 2 * kInfinity : kDisc;
  Score alpha = std::max(guess - width, floor);
  Score beta = std::min(guess + width, ceiling);
  bool rose = false;
  bool fell = false;
  Line rest;
  move.line.Assign(move.move, rest);
  while (true) {
    beta = std::max(beta, alpha + 2);
    move.score = SearchMove(move, depth, alpha, beta, rest);
    move.bound = move.score <= floor ? Bound::kAtMost : Bound::kAtLeast;
    if (context_.stopped || move.score <= floor || move.score >= ceiling) return;
    // The window follows the score, but only widens once a selective search has wavered.
    if (move.score <= alpha) {
      if (!rose) beta = move.score + 1;
      alpha = std::max(move.score - width, floor);
      fell = true;
    } else if (move.score >= beta) {
      if (!fell) alpha = move.score - 1;
      beta = std::min(move.score + width, ceiling);
      rose = true;
    } else {
      move.bound = Bound::kNone;
      move.line.Assign(move.move, rest);
      return;
    }
    width = std::min(width + width / 2, 2 * kInfinity);
  }
}

Score RootSearch::SearchMove(RootMove& move, int depth, Score alpha, Score beta, Line& line) {
  const bool passes = move.move == kPassMove;
  const Board board =
      passes ? board_.AfterPass() : board_.After(move.move, path_.flips(board_, move.move));
  if (!passes) --depth;
  const int64_t nodes_before = context_.node_count;
  const Score score = helpers_ != nullptr
                          ? -helpers_->Search(board, depth, -beta, -alpha, line)
                          : -path_.search(context_, board, depth, -beta, -alpha, line);
  move.node_count += context_.node_count - nodes_before;
  return score;
}

}  // namespace brett::othello
