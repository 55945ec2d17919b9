// The whole game of red against blue with two hats each, solved: a yardstick for any player.
#pragma once

#include <optional>
#include <ostream>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "engine/hatt/rules/position.h"
#include "engine/support/random.h"

namespace brett::hatt {

class TwoHatsEach {
 public:
  // A position and its mirror images are in the same part.
  enum class Part { kTraining, kHeldOut };

  // Some symmetry of `board` must swap red and blue. See ValueIteration for the values.
  static TwoHatsEach Solve(std::shared_ptr<const Board> board, double tolerance, std::ostream& out);
  // For the standard board. If there is no such file, it solves the game and writes it.
  static absl::StatusOr<TwoHatsEach> ReadOrSolve(const std::string& path, std::ostream& out);

  const Setup& setup() const { return setup_; }

  // Before the roll, or at the end.
  Shares ChancesIn(const Position& position) const;

  // Any position of that part in which all four hats are still in the game.
  Position Draw(Part part, Random& random) const;

 private:
  explicit TwoHatsEach(std::shared_ptr<const Board> board);

  int PlaceOf(const Position& position) const;
  // None if no position has that place.
  std::optional<Position> PositionAt(int mover_pair, int other_pair) const;

  Setup setup_;
  std::vector<std::array<int, 2>> pairs_;  // Every way in which a colour's two hats can be placed.
  std::vector<float> table_;
};

}  // namespace brett::hatt
