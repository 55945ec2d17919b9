#include "engine/hatt/training/yardstick.h"

#include <algorithm>
#include <cmath>

#include "engine/hatt/rules/move_text.h"
#include "engine/hatt/state.h"

namespace brett::hatt {

YardstickResult HoldAgainst(const TwoHatsEach& solved, Searcher& searcher, const Limits& limits,
                            int position_count, Random random) {
  constexpr double kNextToNothing = 1e-4;
  const Setup& setup = solved.setup();
  YardstickResult result;
  double mean_square = 0;
  SearchControl control;
  for (int i = 0; i < position_count; ++i) {
    Position position = solved.Draw(TwoHatsEach::Part::kHeldOut, random);
    position.die = 1 + random.Below(kFaceCount);
    const auto chance_after = [&](const Move& move) {
      Position after = position;
      MakeMove(setup, after, move);
      return solved.ChancesIn(after)[position.mover];
    };
    const MoveList moves = LegalMoves(setup, position);
    const Analysis analysis = searcher.Search(HattState(setup, position),
                                              {.limits = limits, .seed = random.Next()}, control);
    const double loss =
        chance_after(*std::ranges::max_element(moves, {}, chance_after)) -
        chance_after(*ParseMove(setup, position, moves, analysis.candidates[0].move));
    result.mean_loss += loss / position_count;
    mean_square += loss * loss / position_count;
    result.best_share += loss < kNextToNothing ? 1.0 / position_count : 0;
  }
  const double variance = std::max(0.0, mean_square - result.mean_loss * result.mean_loss);
  result.margin = 1.96 * std::sqrt(variance / position_count);
  return result;
}

}  // namespace brett::hatt
