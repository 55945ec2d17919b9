#include "engine/hatt/ai/baselines.h"

#include <algorithm>
#include <limits>

#include "engine/hatt/rules/threats.h"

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

int StepsToAnOpponent(const Setup& setup, const Position& position, int colour, Field field) {
  int nearest = kMaxFields;
  for (int other = 0; other < kColourCount; ++other) {
    if (!Has(setup.OpponentsOf(colour), other)) continue;
    for (const Stack& stack : position.stacks[other]) {
      nearest = std::min(nearest, setup.board->Distance(field, stack.field));
    }
  }
  return nearest;
}

int Points(const Script& script, const Setup& setup, const Position& position, const Move& move) {
  const int mover = position.mover;
  Position after = position;
  const Effects effects = MakeMove(setup, after, move);
  if (after.ending == Ending::kLastSide) return std::numeric_limits<int>::max();

  const int carried = position.stacks[mover][move.stack].under.Total();
  int points = script.capture * effects.captured.Total() +
               script.delivery * effects.delivered.Total() +
               script.homeward * carried * Gain(setup, position, move) +
               script.distance * StepsToAnOpponent(setup, after, mover, move.route->to);
  if (effects.runs_lap) points += 5 + (move.announces ? 0 : position.laps[mover].steps);
  const Threats threats(setup, after);
  for (const Stack& stack : after.stacks[mover]) {
    const int faces = CountFaces(threats.ByAnyone(mover, stack.field));
    points += script.risk * (1 + stack.under.Total()) * faces;
    if (Holds(setup.board->Shelters(mover), stack.field)) points += script.shelter;
  }
  return points;
}

}  // namespace

Move ChooseAs(const Script& script, const Setup& setup, const Position& position,
              const MoveList& moves, Random& random) {
  if (random.Percent(script.random_percent)) return moves[random.Below(moves.size())];
  const bool is_greedy = random.Percent(script.greedy_percent);
  Move choice = moves[0];
  int best = std::numeric_limits<int>::min();
  int tie_count = 0;
  for (const Move& move : moves) {
    const int score =
        is_greedy ? GreedyScore(setup, position, move) : Points(script, setup, position, move);
    if (score > best) {
      best = score;
      tie_count = 0;
    }
    if (score == best && random.Below(++tie_count) == 0) choice = move;
  }
  return choice;
}

}  // namespace brett::hatt
