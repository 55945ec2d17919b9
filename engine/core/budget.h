// Turns a search's limits and its caller's wishes into one question: must it stop now?
#pragma once

#include <cstdint>
#include <optional>

#include "engine/core/search.h"

namespace brett {

struct TimePlan {
  Duration target;   // What an ordinary move should take.
  Duration maximum;  // What no move may exceed.
};

// The mover's moves from now on, this one included.
struct MovesLeft {
  int all = 1;
  int hard = all;  // Those that need thought; they come first.
};

// Shares a clock among the moves, keeping time back for lag.
TimePlan PlanTime(const GameClock& clock, MovesLeft moves);

class Budget {
 public:
  // `nodes_per_check` should take the search a fraction of a millisecond.
  Budget(const SearchRequest& request, MovesLeft moves, int64_t nodes_per_check,
         SearchControl& control);

  // Cheap enough for every node. Once true it stays true.
  bool Exhausted(int64_t node_count) { return node_count >= next_check_ && Check(node_count); }

  // Asked between iterations: false also if the next one is unlikely to fit the game clock, of
  // which the move gets `difficulty` times the usual share.
  bool AllowsIteration(int64_t node_count, double difficulty = 1);

  std::optional<StopReason> stop_reason() const { return stop_reason_; }

 private:
  bool Check(int64_t node_count);

  SearchControl& control_;
  const int64_t nodes_per_check_;
  const int64_t max_nodes_;
  const TimePoint start_;
  std::optional<Duration> usual_time_;
  TimePoint end_ = TimePoint::max();
  int64_t next_check_ = 0;
  std::optional<StopReason> stop_reason_;
};

}  // namespace brett
