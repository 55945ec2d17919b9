#include "engine/core/budget.h"

#include <algorithm>
#include <limits>

namespace brett {
namespace {

using std::chrono::milliseconds;

// For a machine that stalls.
constexpr Duration kReserve = milliseconds(80);

// How long each hard move may take, and the longest that one of them may.
TimePlan Share(Duration time, Duration increment, Duration lag, MovesLeft moves) {
  const Duration now = time - kReserve - lag;
  const Duration overall = now + increment * (moves.hard - 1) - lag * (moves.all - 1);
  const Duration usable = std::max(Duration::zero(), std::min(now, overall));
  const Duration target = std::clamp(overall / moves.hard, Duration::zero(), usable);
  return {target, std::clamp(usable / 2, target, 4 * target)};
}

}  // namespace

TimePlan PlanTime(const GameClock& clock, MovesLeft moves) {
  if (clock.moves_to_go > 0) moves.all = std::min(moves.all, clock.moves_to_go);
  moves.all = std::max(moves.all, 1);
  moves.hard = std::clamp(moves.hard, 1, moves.all);
  TimePlan plan = Share(clock.remaining, clock.increment, clock.lag, moves);
  if (clock.moves_to_go == 0 && clock.overtime_moves > 0) {
    // Main time may be overdrawn by what a move in overtime would get anyway.
    const Duration extra = Share(clock.overtime, {}, clock.lag, {clock.overtime_moves}).target;
    plan.target += extra;
    plan.maximum += extra;
  }
  return plan;
}

Budget::Budget(const SearchRequest& request, MovesLeft moves, int64_t nodes_per_check,
               SearchControl& control)
    : control_(control),
      nodes_per_check_(nodes_per_check),
      max_nodes_(request.limits.node_count.value_or(std::numeric_limits<int64_t>::max())),
      start_(request.start) {
  if (request.limits.time) end_ = start_ + *request.limits.time;
  if (request.limits.clock) {
    const TimePlan plan = PlanTime(*request.limits.clock, moves);
    usual_time_ = plan.target;
    end_ = std::min(end_, start_ + plan.maximum);
  }
}

bool Budget::AllowsIteration(int64_t node_count, double difficulty) {
  if (Check(node_count)) return false;
  // An iteration takes about as long as all before it, so this centres a move on its target.
  if (!usual_time_ || SteadyClock::now() - start_ < *usual_time_ * difficulty * 2 / 3) return true;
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
