#include "engine/othello/analysis.h"

#include <cmath>

#include "engine/othello/reasons.h"

namespace brett::othello {
namespace {

Certainty CertaintyOf(const RootResult& result, const RootMove& move, int empties) {
  if (result.iteration.depth < empties) return Certainty::kEstimate;
  if (!result.complete || result.iteration.confidence != Confidence::kFull) {
    return Certainty::kProbable;
  }
  return move.bound == Bound::kNone ? Certainty::kExact : Certainty::kBound;
}

double WinChance(const RootMove& move, Certainty certainty, Score spread) {
  const bool is_decided = certainty == Certainty::kExact ||
                          (certainty == Certainty::kBound &&
                           (move.bound == Bound::kAtLeast ? move.score > 0 : move.score < 0));
  if (is_decided) return move.score == 0 ? 0.5 : static_cast<double>(move.score > 0);
  // A search that reaches the end is seldom more than a disc or two out.
  const bool reaches_end = certainty == Certainty::kProbable || certainty == Certainty::kBound;
  return 1 / (1 + std::exp(-1.0 * move.score / (reaches_end ? kDisc : std::max(spread, kDisc))));
}

}  // namespace

Analysis Describe(const RootResult& result, Source source, const ColouredBoard& position,
                  const Calibration& calibration, int candidate_count) {
  const int empties = Count(position.board.Empties());
  Analysis analysis = {.depth = result.iteration.depth,
                       .selectivity = PercentOf(result.iteration.confidence)};
  for (const RootMove& move : result.best) {
    if (std::ssize(analysis.candidates) == candidate_count) break;
    const Certainty certainty =
        source == Source::kBook ? Certainty::kBook : CertaintyOf(result, move, empties);
    const double chance = WinChance(move, certainty, calibration.win_spread[empties]);
    const double black = position.black_to_move ? chance : 1 - chance;
    Candidate candidate = {.move = MoveText(move.move),
                           .score = static_cast<double>(move.score) / kDisc,
                           .expected_shares = {black, 1 - black},
                           .certainty = certainty};
    if (certainty == Certainty::kExact || move.bound != Bound::kNone) {
      if (move.bound != Bound::kAtMost) candidate.lower_bound = candidate.score;
      if (move.bound != Bound::kAtLeast) candidate.upper_bound = candidate.score;
    }
    const bool is_proven = certainty == Certainty::kExact || certainty == Certainty::kBound;
    candidate.reasons =
        ReasonsFor(position.board, move.move, is_proven && candidate.lower_bound > 0);
    for (const Square step : move.line) candidate.line.push_back(MoveText(step));
    analysis.candidates.push_back(std::move(candidate));
  }
  analysis.expected_shares = analysis.candidates.front().expected_shares;
  return analysis;
}

}  // namespace brett::othello
