#include "daemon/search/scheduler.h"

#include <gtest/gtest.h>

#include <future>
#include <latch>

#include "tests/support/status.h"

namespace brett::daemon {
namespace {

// A job that runs until it is told to stop, and says why it was.
struct EndlessJob {
  absl::Status SubmitTo(Scheduler& scheduler, TimePoint deadline = TimePoint::max()) {
    const auto run = [this](Scheduler::Ticket& own) {
      while (!(reason = own.Checkpoint(TimePoint::max()))) std::this_thread::yield();
    };
    const auto submitted = scheduler.Submit({run, [this] { finished.set_value(); }, deadline});
    if (submitted.ok()) ticket = *submitted;
    return submitted.status();
  }

  StopReason Wait() {
    finished.get_future().wait();
    return *reason;
  }

  std::shared_ptr<Scheduler::Ticket> ticket;
  std::optional<StopReason> reason;
  std::promise<void> finished;
};

TEST(SchedulerTest, AHelperGetsOnlyAnIdleSlotAndNoSearchsPlace) {
  Scheduler scheduler(2, 2);
  EndlessJob leader;
  ASSERT_TRUE(leader.SubmitTo(scheduler).ok());
  const auto help = [](Scheduler::Ticket& own) {
    while (!own.Checkpoint(TimePoint::max())) std::this_thread::yield();
  };
  EXPECT_NE(scheduler.SubmitHelper({help, [] {}}), nullptr);
  EXPECT_EQ(scheduler.SubmitHelper({help, [] {}}), nullptr);
  std::promise<void> served;
  const auto take_turn = [](Scheduler::Ticket& own) { own.Checkpoint(TimePoint::max()); };
  ASSERT_TRUE(scheduler.Submit({take_turn, [&] { served.set_value(); }}).ok());
  served.get_future().wait();
  scheduler.Shutdown();
}

TEST(SchedulerTest, NoMoreJobsRunAtOnceThanThereAreSlots) {
  constexpr int kJobs = 12;
  std::atomic<int> running = 0;
  std::atomic<bool> was_crowded = false;
  std::latch done(kJobs);
  Scheduler scheduler(2, kJobs);
  const auto run = [&](Scheduler::Ticket& ticket) {
    for (int step = 0; step < 20; ++step) {
      ticket.Checkpoint(TimePoint::max());
      if (++running > 2) was_crowded = true;
      std::this_thread::sleep_for(std::chrono::microseconds(300));
      --running;
    }
  };
  for (int i = 0; i < kJobs; ++i)
    ASSERT_TRUE(scheduler.Submit({run, [&] { done.count_down(); }}).ok());
  done.wait();
  EXPECT_FALSE(was_crowded);
}

TEST(SchedulerTest, EndlessJobsCannotStarveAnother) {
  std::array<EndlessJob, 4> endless;
  std::promise<void> done;
  Scheduler scheduler(1, 8);
  for (EndlessJob& job : endless) ASSERT_TRUE(job.SubmitTo(scheduler).ok());
  const auto run = [](Scheduler::Ticket& ticket) {
    for (int step = 0; step < 10; ++step) {
      EXPECT_EQ(ticket.Checkpoint(TimePoint::max()), std::nullopt);
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
  };
  ASSERT_TRUE(scheduler.Submit({run, [&] { done.set_value(); }}).ok());
  done.get_future().wait();
  scheduler.Shutdown();
  for (EndlessJob& job : endless) EXPECT_EQ(job.Wait(), StopReason::kShutdown);
}

TEST(SchedulerTest, AParkedJobWakesForItsDeadlineOrItsCancellation) {
  EndlessJob late;
  EndlessJob cancelled;
  std::latch has_slot(1);
  std::latch may_end(1);
  Scheduler scheduler(1, 8);
  const auto hog = [&](Scheduler::Ticket& ticket) {
    ticket.Checkpoint(TimePoint::max());
    has_slot.count_down();
    may_end.wait();
  };
  ASSERT_TRUE(scheduler.Submit({hog, [] {}}).ok());
  has_slot.wait();
  EXPECT_TRUE(cancelled.SubmitTo(scheduler).ok());
  EXPECT_TRUE(late.SubmitTo(scheduler, SteadyClock::now() + std::chrono::milliseconds(20)).ok());
  EXPECT_EQ(late.Wait(), StopReason::kDeadline);
  cancelled.ticket->Cancel();
  EXPECT_EQ(cancelled.Wait(), StopReason::kCancelled);
  may_end.count_down();
}

TEST(SchedulerTest, RefusesTheExcessUntilAPlaceIsFree) {
  std::array<EndlessJob, 4> jobs;
  Scheduler scheduler(1, 2);
  ASSERT_TRUE(jobs[0].SubmitTo(scheduler).ok());
  ASSERT_TRUE(jobs[1].SubmitTo(scheduler).ok());
  EXPECT_TRUE(
      Fails(jobs[2].SubmitTo(scheduler), absl::StatusCode::kResourceExhausted, "2 searches"));
  jobs[0].ticket->Cancel();
  jobs[0].Wait();
  EXPECT_TRUE(jobs[2].SubmitTo(scheduler).ok());
  scheduler.Shutdown();
  EXPECT_TRUE(Fails(jobs[3].SubmitTo(scheduler), absl::StatusCode::kUnavailable, "stopping"));
}

}  // namespace
}  // namespace brett::daemon
