#include "daemon/search/scheduler.h"

#include <gtest/gtest.h>

#include <future>
#include <latch>

#include "tests/support/status.h"

namespace brett::daemon {
namespace {

// A job that runs until it is told to stop, and says why it was.
struct EndlessJob {
  absl::Status SubmitTo(Scheduler& scheduler, Scheduler::Job job = {}) {
    job.run = [this](Scheduler::Ticket& own) {
      while (!(reason = own.Checkpoint(TimePoint::max()))) {
        ++step_count;
        std::this_thread::sleep_for(std::chrono::microseconds(200));
      }
    };
    job.finish = [this] { finished.set_value(); };
    const auto submitted = scheduler.Submit(std::move(job));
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
  std::atomic<int> step_count = 0;
};

using enum Scheduler::Lane;

void AwaitSteps(const EndlessJob& job, int count) {
  while (job.step_count < count) std::this_thread::sleep_for(std::chrono::milliseconds(1));
}

TEST(SchedulerTest, AHelperGetsOnlyAnIdleSlotAndNoSearchsPlace) {
  Scheduler scheduler({2, 3});
  EndlessJob leader;
  ASSERT_TRUE(leader.SubmitTo(scheduler).ok());
  const auto help = [](Scheduler::Ticket& own) {
    while (!own.Checkpoint(TimePoint::max())) std::this_thread::yield();
  };
  const Scheduler::Job helper = {.run = help, .finish = [] {}, .lane = kHelper};
  EXPECT_TRUE(scheduler.Submit(helper).ok());
  EXPECT_FALSE(scheduler.Submit(helper).ok());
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
  Scheduler scheduler({2, 2 * kJobs});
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
  Scheduler scheduler({1, 8});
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
  Scheduler scheduler({1, 8});
  const auto hog = [&](Scheduler::Ticket& ticket) {
    ticket.Checkpoint(TimePoint::max());
    has_slot.count_down();
    may_end.wait();
  };
  ASSERT_TRUE(scheduler.Submit({hog, [] {}}).ok());
  has_slot.wait();
  EXPECT_TRUE(cancelled.SubmitTo(scheduler).ok());
  EXPECT_TRUE(
      late.SubmitTo(scheduler, {.deadline = SteadyClock::now() + std::chrono::milliseconds(20)})
          .ok());
  EXPECT_EQ(late.Wait(), StopReason::kDeadline);
  cancelled.ticket->Cancel();
  EXPECT_EQ(cancelled.Wait(), StopReason::kCancelled);
  may_end.count_down();
}

TEST(SchedulerTest, RefusesACallersExcessButLeavesAPlaceForTheNext) {
  std::array<EndlessJob, 5> jobs;
  Scheduler scheduler({1, 3});
  ASSERT_TRUE(jobs[0].SubmitTo(scheduler).ok());
  ASSERT_TRUE(jobs[1].SubmitTo(scheduler).ok());
  EXPECT_TRUE(
      Fails(jobs[2].SubmitTo(scheduler), absl::StatusCode::kResourceExhausted, "2 searches"));
  jobs[0].ticket->Cancel();
  jobs[0].Wait();
  EXPECT_TRUE(jobs[2].SubmitTo(scheduler).ok());
  EXPECT_TRUE(jobs[3].SubmitTo(scheduler, {.caller = "bob"}).ok());
  scheduler.Shutdown();
  EXPECT_TRUE(Fails(jobs[4].SubmitTo(scheduler), absl::StatusCode::kUnavailable, "stopping"));
}

TEST(SchedulerTest, QuickJobsWaitInLineAndAnotherCallerGoesPast) {
  std::array<EndlessJob, 6> flood;
  EndlessJob other;
  Scheduler scheduler({.slot_count = 1, .long_count = 0, .quick_count = 3, .line_length = 4});
  for (int i = 0; i < 5; ++i) ASSERT_TRUE(flood[i].SubmitTo(scheduler, {.lane = kQuick}).ok());
  EXPECT_FALSE(flood[5].SubmitTo(scheduler, {.lane = kQuick}).ok());
  ASSERT_TRUE(other.SubmitTo(scheduler, {.lane = kQuick, .caller = "bob"}).ok());
  AwaitSteps(other, 1);
  EXPECT_EQ(scheduler.CurrentLoad().waiting, 3);
  scheduler.Shutdown();
  for (int i = 0; i < 5; ++i) EXPECT_EQ(flood[i].Wait(), StopReason::kShutdown);
}

TEST(SchedulerTest, AJobThatNobodyReadsStandsStillAndIsCancelledInTheEnd) {
  std::atomic<Duration> unread = Duration(std::chrono::seconds(1));
  EndlessJob job;
  EndlessJob other;
  Scheduler scheduler({1, 8});
  ASSERT_TRUE(job.SubmitTo(scheduler, {.unread_for = [&] { return unread.load(); }}).ok());
  ASSERT_TRUE(other.SubmitTo(scheduler).ok());
  AwaitSteps(other, 100);
  EXPECT_EQ(job.step_count, 0);
  unread = Duration::zero();
  AwaitSteps(job, 1);
  unread = std::chrono::minutes(1);
  EXPECT_EQ(job.Wait(), StopReason::kCancelled);
}

}  // namespace
}  // namespace brett::daemon
