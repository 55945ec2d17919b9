// Solves a set of positions of two colours, in which the turn always passes to the other.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "engine/hatt/rules/position.h"

namespace brett::hatt {

// Whether every start field holds only lone hats of its own colour, as in any game.
bool StartFieldsAreKept(const Setup& setup, const Position& position);

// A table holds the mover's share of the win with perfect play, where a game that never ends is
// shared. Its last place stands for a finished game, which the next mover has lost.
class ValueIteration {
 public:
  // `place_of` gives an unfinished position's place in `table`.
  ValueIteration(const Setup& setup, std::vector<float>& table,
                 std::function<int(const Position&)> place_of)
      : setup_(setup), table_(table), place_of_(std::move(place_of)) {}

  // What it can lead to must be added too, or be solved already.
  void Add(Position position);

  // Starts from a shared win, and sweeps until no value moves by `tolerance`. Returns how often.
  int Solve(double tolerance);

  int position_count() const { return static_cast<int>(places_.size()); }

 private:
  float Sweep();

  const Setup& setup_;
  std::vector<float>& table_;
  const std::function<int(const Position&)> place_of_;
  std::vector<int32_t> places_;
  std::vector<uint8_t> move_counts_;  // For each place and face.
  std::vector<int32_t> successors_;
};

}  // namespace brett::hatt
