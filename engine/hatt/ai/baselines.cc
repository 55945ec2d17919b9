#include "engine/hatt/ai/baselines.h"

#include <algorithm>
#include <limits>

#include "engine/hatt/ai/threats.h"

namespace brett::hatt {
namespace {

// How many steps nearer its start field a tower ends.
int Gain(const Setup& setup, const Position& position, const Move& move) {
  const Stack& stack = position.stacks[position.mover][move.stack];
  if (!stack.IsTower()) return 0;
  const Field home = setup.StartOf(position.mover);
  return std::max(
      0, setup.board->Distance(stack.field, home) - setup.board->Distance(move.route->to, home));
}

int GreedyScore(const Setup& setup, const Position& position, const Move& move) {
  Position after = position;
  const Effects effects = MakeMove(setup, after, move);
  // Each aim counts only failing those before it.
  if (const int captured = effects.captured.Total(); captured > 0) return 400 + captured;
  if (const int delivered = effects.delivered.Total(); delivered > 0) return 300 + delivered;
  if (effects.runs_lap) return move.announces ? 100 : 200;
  return Gain(setup, position, move);
}

int CarefulScore(const Setup& setup, const Position& position, const Move& move) {
  const int mover = position.mover;
  Position after = position;
  const Effects effects = MakeMove(setup, after, move);
  if (after.ending == Ending::kLastSide) return std::numeric_limits<int>::max();

  int score = 60 * effects.captured.Total() + 30 * effects.delivered.Total() +
              position.stacks[mover][move.stack].under.Total() * Gain(setup, position, move);
  if (effects.runs_lap) score += 5 + (move.announces ? 0 : position.laps[mover].steps);
  const Threats threats(setup, after);
  for (const Stack& stack : after.stacks[mover]) {
    score -= 10 * (1 + stack.under.Total()) * CountFaces(threats.ByAnyone(mover, stack.field));
  }
  return score;
}

}  // namespace

int ChooseAs(Baseline baseline, const Setup& setup, const Position& position, const MoveList& moves,
             Random& random) {
  if (baseline == Baseline::kRandom) return random.Below(moves.size());
  const bool is_greedy =
      baseline == Baseline::kGreedy || (baseline == Baseline::kSloppy && random.Below(10) == 0);
  int choice = 0;
  int best = std::numeric_limits<int>::min();
  int tie_count = 0;
  for (int index = 0; index < moves.size(); ++index) {
    const int score = (is_greedy ? GreedyScore : CarefulScore)(setup, position, moves[index]);
    if (score > best) {
      best = score;
      tie_count = 0;
    }
    if (score == best && random.Below(++tie_count) == 0) choice = index;
  }
  return choice;
}

}  // namespace brett::hatt
