#include "engine/hatt/ai/temper.h"

namespace brett::hatt {

Choice ChooseAs(const Temper& temper, const Evaluator& evaluator, const Setup& setup,
                const Position& position, const MoveList& moves, Random& random) {
  const bool is_careless = random.Percent(temper.careless_percent);
  const bool lingers = random.Percent(temper.lingering_percent);
  const bool is_hasty = random.Percent(temper.hasty_percent);
  Choice best = {moves[0]};
  float best_value = -1;
  for (const Move& move : moves) {
    if (ForgoesALap(setup, position, move)) continue;
    Position after = position;
    MakeMove(setup, after, move);
    // Every roll has a move that does not go home.
    if (lingers && move.route->home_of != kNoColour && !after.IsOver()) continue;
    if (is_careless) after.mover = position.mover;
    const Prospect prospect = evaluator.Evaluate(setup, after, temper.patience);
    const float value =
        is_hasty ? static_cast<float>(random.Fraction()) : prospect.values[position.mover];
    if (value > best_value) {
      best = {move, prospect};
      best_value = value;
    }
  }
  return best;
}

}  // namespace brett::hatt
