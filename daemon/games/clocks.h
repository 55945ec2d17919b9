// The players' clocks in a stored game.
#pragma once

#include <vector>

#include "absl/status/status.h"
#include "engine/core/playthrough.h"
#include "engine/core/search.h"

namespace brett::daemon {

// Either `initial`, perhaps with an increment, or `per_move`.
struct TimeControl {
  Duration initial{};
  Duration increment{};
  Duration per_move{};

  bool IsPerMove() const { return per_move > Duration::zero(); }
  absl::Status Check() const;
};

struct Clocks {
  static Clocks Start(const TimeControl& control, const Playthrough& game);

  void Charge(size_t seat, Duration used);
  // Gives the time that is due for the change that led to `game` from one of `old_length` actions.
  void Credit(const Playthrough& game, size_t old_length);

  TimeControl control;
  std::vector<Duration> remaining;  // For each seat.
  size_t paid_length = 0;           // So that moving again after an undo earns nothing.
};

// Its place in the turn order.
size_t SeatOf(const Playthrough& game, Colour colour);

}  // namespace brett::daemon
