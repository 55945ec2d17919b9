// Shares a few CPU slots among many searches.
//
// Each admitted search has its own thread, but runs only while it holds a slot. At its checkpoints
// it hands the slot on and parks if another search is waiting, so none can starve the rest.
// The helper threads of a parallel search get only the slots that no search wants.
#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "absl/status/statusor.h"
#include "engine/core/search.h"

namespace brett::daemon {

// Thread-safe.
class Scheduler {
 public:
  class Ticket;

  struct Job {
    // Searches, calling Ticket::Checkpoint often. It starts without a slot.
    std::function<void(Ticket&)> run;
    // Follows `run` on the same thread, once the job's place is free for the caller's next one.
    std::function<void()> finish;
    TimePoint deadline = TimePoint::max();
  };

  // One admitted job.
  class Ticket {
   public:
    Ticket(Scheduler& scheduler, Job job, bool is_helper)
        : scheduler_(scheduler), job_(std::move(job)), is_helper_(is_helper) {}

    // For the job's own thread; see SearchControl::Checkpoint.
    std::optional<StopReason> Checkpoint(TimePoint wake_by);
    // For any thread, while the scheduler lives.
    void Cancel();

   private:
    friend class Scheduler;
    std::optional<StopReason> ReasonToStop(TimePoint now) const;

    Scheduler& scheduler_;
    Job job_;
    const bool is_helper_;
    std::atomic<bool> cancelled_ = false;
    std::condition_variable wake_;
    bool has_slot_ = false;  // Other threads set it only while this one is parked.
    TimePoint turn_start_;
    Duration served_{};
  };

  Scheduler(int slot_count, int max_jobs);
  ~Scheduler() { Shutdown(); }

  // Never waits: RESOURCE_EXHAUSTED if `max_jobs` are under way, UNAVAILABLE after Shutdown.
  absl::StatusOr<std::shared_ptr<Ticket>> Submit(Job job);

  // A hint, cheap enough for every checkpoint.
  bool HasIdleSlot() const { return job_count_ + helper_count_ < slot_count_; }
  // Null unless a slot is idle.
  std::shared_ptr<Ticket> SubmitHelper(Job job);

  // Tells every job to stop, and waits until all have finished. For one thread only.
  void Shutdown();

 private:
  void Work();
  void TakeTurn(Ticket& ticket, TimePoint now, TimePoint wake_by);
  // These three need mutex_.
  void Enqueue(std::shared_ptr<Ticket> ticket);
  void GiveUpSlot(Ticket& ticket);
  void HandOutSlots();

  const int slot_count_;
  const int max_jobs_;
  std::mutex mutex_;
  std::condition_variable work_arrived_;
  std::vector<std::thread> workers_;
  std::deque<std::shared_ptr<Ticket>> unstarted_;
  std::atomic<int> job_count_ = 0;  // These two change only under mutex_.
  std::atomic<int> helper_count_ = 0;
  int free_slots_;
  std::multimap<TimePoint, Ticket*> parked_;  // In the order of their next turns.
  std::atomic<bool> anyone_parked_ = false;
  std::atomic<bool> stopping_ = false;
};

}  // namespace brett::daemon
