#include "engine/core/budget.h"

#include <algorithm>
#include <limits>

namespace brett {
namespace {

using std::chrono::milliseconds;

// Time that passes on the referee's clock but not on ours: pipes, networks, a busy GUI.
constexpr Duration kLagPerMove = milliseconds(30);
constexpr Duration kReserve = milliseconds(50);

// How long each of `moves` moves may take, and the longest that one of them may.
TimePlan Share(Duration time, Duration increment, int moves) {
  const Duration now = time - kReserve - kLagPerMove;
  const Duration overall = now + (increment - kLagPerMove) * (moves - 1);
  const Duration usable = std::max(Duration::zero(), std::min(now, overall));
  // More than an even share, because a game's last moves need little thought.
  const Duration target = std::clamp(overall * 3 / (2 * moves), Duration::zero(), usable);
  return {target, std::clamp(usable / 2, target, 3 * target)};
}

}  // namespace

TimePlan PlanTime(const GameClock& clock, int moves_left) {
  int moves = std::max(moves_left, 1);
  if (clock.moves_to_go > 0) moves = std::min(moves, clock.moves_to_go);
  TimePlan plan = Share(clock.remaining, clock.increment, moves);
  if (clock.moves_to_go == 0 && clock.overtime_moves > 0) {
    // Main time may be overdrawn by what a move in overtime would get anyway.
    const Duration extra = Share(clock.overtime, {}, clock.overtime_moves).target;
    plan.target += extra;
    plan.maximum += extra;
  }
  return plan;
}

Budget::Budget(const SearchRequest& request, int moves_left, int64_t nodes_per_check,
               SearchControl& control)
    : control_(control),
      nodes_per_check_(nodes_per_check),
      max_nodes_(request.limits.node_count.value_or(std::numeric_limits<int64_t>::max())) {
  if (request.limits.time) end_ = request.start + *request.limits.time;
  if (request.limits.clock) {
    const TimePlan plan = PlanTime(*request.limits.clock, moves_left);
    // An iteration takes about as long as all before it, so this centres a move on its target.
    last_iteration_start_ = request.start + plan.target * 2 / 3;
    end_ = std::min(end_, request.start + plan.maximum);
  }
}

bool Budget::AllowsIteration(int64_t node_count) {
  if (Check(node_count)) return false;
  if (SteadyClock::now() < last_iteration_start_) return true;
  stop_reason_ = StopReason::kTime;
  return false;
}

bool Budget::Check(int64_t node_count) {
  if (!stop_reason_ && node_count >= max_nodes_) stop_reason_ = StopReason::kNodes;
  if (!stop_reason_) stop_reason_ = control_.Checkpoint(end_);
  if (!stop_reason_ && SteadyClock::now() >= end_) stop_reason_ = StopReason::kTime;
  // Early nodes can be thousands of times slower, when they are the first to touch a large table.
  const int64_t interval = std::min(8 + node_count / 64, nodes_per_check_);
  next_check_ = stop_reason_ ? 0 : std::min(node_count + interval, max_nodes_);
  return stop_reason_.has_value();
}

}  // namespace brett
