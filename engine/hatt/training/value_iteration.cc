#include "engine/hatt/training/value_iteration.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/hatt/rules/moves.h"

namespace brett::hatt {

bool StartFieldsAreKept(const Setup& setup, const Position& position) {
  for (int colour = 0; colour < kColourCount; ++colour) {
    for (const Stack& stack : position.stacks[colour]) {
      const bool is_at_home = stack.field == setup.StartOf(colour) && !stack.IsTower();
      if (!is_at_home && std::ranges::count(setup.board->plan().starts, stack.field) > 0)
        return false;
    }
  }
  return true;
}

void ValueIteration::Add(Position position) {
  places_.push_back(place_of_(position));
  for (position.die = 1; position.die <= kFaceCount; ++position.die) {
    const MoveList moves = LegalMoves(setup_, position);
    move_counts_.push_back(moves.size());
    for (const Move& move : moves) {
      Position after = position;
      MakeMove(setup_, after, move);
      successors_.push_back(after.IsOver() ? static_cast<int>(table_.size()) - 1
                                           : place_of_(after));
    }
  }
}

int ValueIteration::Solve(double tolerance) {
  for (const int32_t place : places_) table_[place] = 0.5F;
  table_.back() = 0;
  int sweep_count = 1;
  while (Sweep() >= tolerance) ++sweep_count;
  return sweep_count;
}

// Updates every value in place, and returns the largest change.
float ValueIteration::Sweep() {
  float largest_change = 0;
  const int32_t* successor = successors_.data();
  const uint8_t* count = move_counts_.data();
  for (const int32_t place : places_) {
    float left_to_the_other = 0;
    for (int face = 0; face < kFaceCount; ++face) {
      float least = 1;
      for (const int32_t* end = successor + *count++; successor != end; ++successor) {
        least = std::min(least, table_[*successor]);
      }
      left_to_the_other += least;
    }
    const float value = 1 - left_to_the_other / kFaceCount;
    largest_change =
        std::max(largest_change, std::abs(value - std::exchange(table_[place], value)));
  }
  return largest_change;
}

}  // namespace brett::hatt
