#include "engine/othello/search/root_search.h"

#include <algorithm>

#include "engine/othello/kernels/portable.h"

namespace brett::othello {

std::vector<Iteration> PlanIterations(int empties, int max_depth) {
  const bool solves = max_depth >= empties;
  // Beyond this depth, a selective search to the end costs no more than going deeper.
  const int last_depth = solves ? std::max({1, empties - 14, empties / 3}) : max_depth;
  std::vector<Iteration> plan;
  for (int depth = 1; depth <= last_depth && depth < empties; ++depth) plan.push_back({depth});
  if (!solves) return plan;
  // Selective solves fill the table with good moves, which only a large exact solve repays.
  if (empties >= 16) plan.push_back({empties, Confidence::kLow});
  if (empties >= 22) plan.push_back({empties, Confidence::kMedium});
  if (empties >= 26) plan.push_back({empties, Confidence::kHigh});
  plan.push_back({empties, Confidence::kFull});
  return plan;
}

RootSearch::RootSearch(const CpuPath& path, SearchContext& context, Board board,
                       int candidate_count)
    : path_(path), context_(context), board_(board), empties_(Count(board.Empties())) {
  for (const Square move : Squares(portable::LegalMoves(board))) moves_.push_back({.move = move});
  if (moves_.empty()) moves_.push_back({.move = kPassMove});
  candidate_count_ = std::min(candidate_count, static_cast<int>(moves_.size()));
}

RootResult RootSearch::Run(int max_depth, Budget& budget,
                           const std::function<void(const RootResult&)>& on_iteration) {
  RootResult result;
  context_.table.BeginSearch();
  for (const Iteration& iteration : PlanIterations(empties_, max_depth)) {
    if (result.complete) {
      if (!budget.AllowsIteration(context_.node_count)) break;
      if (on_iteration) on_iteration(result);
      context_.budget = &budget;
    }
    context_.confidence = iteration.confidence;
    const int searched = Iterate(iteration.depth);
    // A broken-off iteration counts once it has seen the old candidates, which come first.
    if (searched >= candidate_count_) {
      result.best.assign(moves_.begin(), moves_.begin() + candidate_count_);
      result.iteration = iteration;
      result.complete = !context_.stopped;
    }
    if (context_.stopped) break;
  }
  return result;
}

int RootSearch::Iterate(int depth) {
  for (int index = 0; index < std::ssize(moves_); ++index) {
    RootMove move = moves_[index];
    const Score floor = index < candidate_count_ ? -kInfinity : moves_[candidate_count_ - 1].score;
    if (floor != -kInfinity) move.score = SearchMove(move.move, depth, floor, floor + 1, move.line);
    if (move.score > floor && !context_.stopped) Pinpoint(move, depth, move.score, floor);
    if (context_.stopped) return index;

    // Upper bounds are a rough guide, but enough to bring the likelier challengers forward.
    moves_[index] = move;
    const auto here = moves_.begin() + index;
    const auto place = std::find_if(
        moves_.begin(), here, [&](const RootMove& other) { return other.score < move.score; });
    std::rotate(place, here, here + 1);
  }
  return static_cast<int>(moves_.size());
}

void RootSearch::Pinpoint(RootMove& move, int depth, Score guess, Score floor) {
  // Final margins are nearly always even, so a window around one even number is the tightest.
  if (depth >= empties_) guess = (guess + kDisc) & -(2 * kDisc);
  Score width = depth <= 2 ? 2 * kInfinity : kDisc;
  Score alpha = std::max(guess - width, floor);
  Score beta = std::min(guess + width, kInfinity);
  bool rose = false;
  bool fell = false;
  Line rest;
  while (true) {
    move.score = SearchMove(move.move, depth, alpha, std::max(beta, alpha + 2), rest);
    if (context_.stopped || move.score <= floor) return;
    // The window follows the score, but only widens once a selective search has wavered.
    if (move.score <= alpha) {
      if (!rose) beta = move.score + 1;
      alpha = std::max(move.score - width, floor);
      fell = true;
    } else if (move.score >= beta) {
      if (!fell) alpha = move.score - 1;
      beta = std::min(move.score + width, kInfinity);
      rose = true;
    } else {
      move.line.Assign(move.move, rest);
      return;
    }
    width += width / 2;
  }
}

Score RootSearch::SearchMove(Square move, int depth, Score alpha, Score beta, Line& line) {
  return -path_.search(context_, portable::Play(board_, move),
                       move == kPassMove ? depth : depth - 1, -beta, -alpha, line);
}

}  // namespace brett::othello
