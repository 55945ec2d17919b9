#include "engine/hatt/rules/moves.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace brett::hatt {
namespace {

FieldSet TakenFields(const Setup& setup, const Route& route) {
  return setup.sweep ? route.entered : Just(route.to);
}

// Where opposing piles stand unprotected.
FieldSet Targets(const Setup& setup, const Position& position) {
  FieldSet targets = 0;
  for (int colour = 0; colour < kColourCount; ++colour) {
    for (const Stack& stack : position.stacks[colour]) {
      targets |= Just(stack.field) & setup.Exposure(position.mover, colour);
    }
  }
  return targets;
}

bool MayEnd(const Setup& setup, const Position& position, const Stack& stack, const Route& route) {
  if (route.home_of == kNoColour) return true;
  if (route.home_of != int{position.mover}) return false;
  return stack.IsTower() || (setup.sweep && (route.entered & Targets(setup, position)) != 0);
}

bool MayRunALap(const Setup& setup, const Position& position) {
  return setup.lap && setup.hats > 1 && position.stacks[position.mover].size() == 1;
}

bool BeginsALap(const Position& position, const Route& route) {
  return route.direction != 0 && route.direction != position.laps[position.mover].direction;
}

// The direction of the lap that the mover runs after the move, or 0.
int LapDirection(const Position& position, const Move& move) {
  const bool goes_on = move.route->direction == position.laps[position.mover].direction;
  return move.announces || goes_on ? move.route->direction : 0;
}

void AddUnlessKnown(const Setup& setup, const Position& position, const Move& move,
                    MoveList& moves) {
  if (move.route->has_twin) {
    for (const Move& known : moves) {
      if (known.stack == move.stack && AreAlike(setup, position, known, move)) return;
    }
  }
  moves.Add(move);
}

void ReturnToStart(const Setup& setup, Position& position, int colour, int count) {
  for (int i = 0; i < count; ++i) position.stacks[colour].Add(setup.StartOf(colour));
  if (count > 0) position.laps[colour] = {};
}

void FreePrisoners(const Setup& setup, Position& position, Hats hats, ColourSet colours) {
  for (int colour = 0; colour < kColourCount; ++colour) {
    if (Has(colours, colour)) ReturnToStart(setup, position, colour, hats.Of(colour));
  }
}

void RemoveFromTowers(Position& position, int colour) {
  for (Stacks& stacks : position.stacks) {
    for (Stack& stack : stacks) stack.under = stack.under.Without(colour);
  }
}

void Capture(const Setup& setup, Position& position, FieldSet fields, Effects& effects) {
  for (int colour = 0; colour < kColourCount; ++colour) {
    const FieldSet exposed = fields & setup.Exposure(position.mover, colour);
    if (exposed == 0) continue;
    Stacks& stacks = position.stacks[colour];
    for (int i = stacks.size() - 1; i >= 0; --i) {
      if (!Holds(exposed, stacks[i].field)) continue;
      effects.captured += stacks[i].under;
      effects.captured += Hats::One(colour);
      effects.captured_on |= Just(stacks[i].field);
      stacks.Remove(i);
      position.laps[colour] = {};
    }
  }
}

void RunLap(const Setup& setup, Position& position, const Move& move, Effects& effects) {
  const int direction = LapDirection(position, move);
  Lap& lap = position.laps[position.mover];
  effects.runs_lap = direction != 0;
  const int steps = effects.runs_lap ? (move.announces ? 0 : lap.steps) + position.die : 0;
  lap = {static_cast<int8_t>(direction), static_cast<uint8_t>(steps)};
  if (steps < std::ssize(setup.board->plan().circle)) return;
  effects.regained = setup.hats - 1;
  RemoveFromTowers(position, position.mover);
  ReturnToStart(setup, position, position.mover, effects.regained);
}

void PassTurn(Position& position) {
  position.die = 0;
  do {
    position.mover = (position.mover + 1) % kColourCount;
  } while (position.stacks[position.mover].empty());
}

}  // namespace

Position StartOf(const Setup& setup) {
  Position position;
  for (int colour = 0; colour < kColourCount; ++colour) {
    if (Has(setup.colours, colour)) ReturnToStart(setup, position, colour, setup.hats);
  }
  position.mover = setup.first.value_or(std::countr_zero(setup.colours));
  return position;
}

bool IsLegal(const Setup& setup, const Position& position, const Move& move) {
  return MayEnd(setup, position, position.stacks[position.mover][move.stack], *move.route) &&
         (!move.announces || (MayRunALap(setup, position) && BeginsALap(position, *move.route)));
}

bool AreAlike(const Setup& setup, const Position& position, const Move& a, const Move& b) {
  const FieldSet difference = TakenFields(setup, *a.route) ^ TakenFields(setup, *b.route);
  return a.route->to == b.route->to && LapDirection(position, a) == LapDirection(position, b) &&
         (difference & Targets(setup, position)) == 0;
}

MoveList LegalMoves(const Setup& setup, const Position& position) {
  MoveList moves;
  const Stacks& stacks = position.stacks[position.mover];
  const bool may_announce = MayRunALap(setup, position);
  for (int index = 0; index < stacks.size(); ++index) {
    const Stack& stack = stacks[index];
    if (std::find(stacks.begin(), &stack, stack) != &stack) continue;
    for (const Route& route : setup.board->Routes(stack.field, position.die)) {
      if (!MayEnd(setup, position, stack, route)) continue;
      AddUnlessKnown(setup, position, {&route, index, false}, moves);
      if (may_announce && BeginsALap(position, route)) moves.Add({&route, index, true});
    }
  }
  return moves;
}

Effects MakeMove(const Setup& setup, Position& position, const Move& move) {
  assert(!position.IsOver() && IsLegal(setup, position, move));
  Effects effects;
  Capture(setup, position, TakenFields(setup, *move.route), effects);
  Stack& stack = position.stacks[position.mover][move.stack];
  stack.field = move.route->to;
  stack.under += effects.captured;
  if (setup.lap) RunLap(setup, position, move, effects);
  if (move.route->home_of != kNoColour) {
    effects.delivered = std::exchange(stack.under, {});
    FreePrisoners(setup, position, effects.delivered, setup.SideOf(position.mover));
  }
  position.quiet = effects.captured_on != 0 ? 0 : position.quiet + 1;
  PassTurn(position);
  JudgeEnd(setup, position);
  return effects;
}

void Resign(const Setup& setup, Position& position, int colour) {
  position.resigned |= Only(colour);
  position.laps[colour] = {};
  RemoveFromTowers(position, colour);
  for (const Stack& stack : std::exchange(position.stacks[colour], {})) {
    FreePrisoners(setup, position, stack.under, setup.colours);
  }
  if (position.mover == colour) PassTurn(position);
  JudgeEnd(setup, position);
  if (position.IsOver()) position.die = 0;
  if (position.ending == Ending::kLastSide) position.ending = Ending::kResignation;
}

void JudgeEnd(const Setup& setup, Position& position) {
  if (position.FreeHats(setup.OpponentsOf(position.mover)) == 0) {
    position.ending = Ending::kLastSide;
  } else if (const int limit = QuietLimitIn(setup, position);
             limit > 0 && position.quiet >= limit) {
    position.ending = Ending::kQuietLimit;
  }
}

Shares FinalShares(const Setup& setup, const Position& position) {
  std::array<int, kColourCount> free_hats{};
  for (int colour = 0; colour < kColourCount; ++colour) {
    if (!Has(position.resigned, colour))
      free_hats[colour] = position.FreeHats(setup.SideOf(colour));
  }
  const int most = std::ranges::max(free_hats);
  const auto winner_count = static_cast<float>(std::ranges::count(free_hats, most));
  Shares shares{};
  for (int colour = 0; colour < kColourCount; ++colour) {
    if (free_hats[colour] == most) shares[colour] = 1 / winner_count;
  }
  return shares;
}

uint64_t Perft(const Setup& setup, Position position, int depth) {
  if (depth == 0) return 1;
  if (position.IsOver()) return 0;
  const int last_face = position.die != 0 ? position.die : kFaceCount;
  uint64_t leaves = 0;
  for (position.die = std::max<uint8_t>(position.die, 1); position.die <= last_face;
       ++position.die) {
    const MoveList moves = LegalMoves(setup, position);
    if (depth == 1) {
      leaves += moves.size();
      continue;
    }
    for (const Move& move : moves) {
      Position next = position;
      MakeMove(setup, next, move);
      leaves += Perft(setup, next, depth - 1);
    }
  }
  return leaves;
}

}  // namespace brett::hatt
