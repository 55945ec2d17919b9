#include "engine/core/budget.h"

#include <gtest/gtest.h>

namespace brett {
namespace {

using std::chrono::milliseconds;
using std::chrono::seconds;

TEST(PlanTimeTest, AClockLastsEvenIfEveryMoveTakesItsMaximumAndLags) {
  for (const int total_seconds : {1, 3, 60, 3600}) {
    for (const Duration increment : {milliseconds(0), milliseconds(100), milliseconds(30'000)}) {
      GameClock clock = {.remaining = seconds(total_seconds), .increment = increment};
      for (int moves_left = 30; moves_left > 0; --moves_left) {
        const TimePlan plan = PlanTime(clock, {moves_left, moves_left - 8});
        ASSERT_LE(plan.target, plan.maximum);
        clock.remaining -= plan.maximum + milliseconds(20);
        ASSERT_GT(clock.remaining, Duration::zero()) << total_seconds << " s, " << moves_left;
        clock.remaining += increment;
      }
    }
  }
}

TEST(PlanTimeTest, UsesMostOfATimeForOneMove) {
  for (const GameClock& clock : {GameClock{.remaining = seconds(10), .moves_to_go = 1},
                                 GameClock{.overtime = seconds(10), .overtime_moves = 1}}) {
    EXPECT_GT(PlanTime(clock, {30}).target, seconds(9));
    EXPECT_LT(PlanTime(clock, {30}).maximum, seconds(10));
  }
}

TEST(PlanTimeTest, AnEmptyClockGivesNoTime) {
  EXPECT_EQ(PlanTime({}, {30}).maximum, Duration::zero());
}

class CancelOnThirdCheck final : public SearchControl {
 public:
  std::optional<StopReason> Checkpoint(TimePoint /*wake_by*/) override {
    return ++count_ == 3 ? std::optional(StopReason::kCancelled) : std::nullopt;
  }

 private:
  int count_ = 0;
};

TEST(BudgetTest, AsksItsControlAtTheGivenPaceAndStaysStopped) {
  CancelOnThirdCheck control;
  Budget budget({}, {}, 100, control);
  int64_t nodes = 1'000'000;
  while (!budget.Exhausted(nodes)) ++nodes;
  EXPECT_EQ(nodes, 1'000'200);
  EXPECT_TRUE(budget.Exhausted(nodes + 1));
  EXPECT_EQ(budget.stop_reason(), StopReason::kCancelled);
}

}  // namespace
}  // namespace brett
