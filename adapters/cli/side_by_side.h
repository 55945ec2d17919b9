// Does jobs on several threads, and takes their results in order.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <stop_token>
#include <thread>
#include <vector>

#include "absl/status/status.h"
#include "base/mutex.h"

namespace brett::cli {

// For one thread. A slow job holds up the results after it, but not the work on them.
class SideBySide {
 public:
  struct Job {
    // If the daemon refuses it as one too many, it is done again, and fewer are done at once.
    std::function<absl::Status(const std::stop_token&)> work;
    // Is given the work's status, within Add or Drain, which return its error.
    std::function<absl::Status(const absl::Status&)> finish;
  };

  SideBySide(int at_once, const std::stop_token& stop)
      : at_once_(at_once), pass_on_(stop, [this] { give_up_.request_stop(); }) {}
  // Gives up the jobs that are left.
  ~SideBySide();

  // Waits while many results are held up.
  absl::Status Add(Job job);
  absl::Status Drain() { return FinishUntil(0); }

 private:
  struct Entry {
    enum class Stage { kWaiting, kRunning, kDone };
    Job job;
    Stage stage = Stage::kWaiting;
    absl::Status status;
  };

  absl::Status FinishUntil(size_t may_remain);
  void Work();

  Mutex mutex_;
  std::condition_variable changed_;
  std::deque<Entry> entries_ ABSL_GUARDED_BY(mutex_);
  int at_once_ ABSL_GUARDED_BY(mutex_);
  int running_count_ ABSL_GUARDED_BY(mutex_) = 0;
  bool is_ending_ ABSL_GUARDED_BY(mutex_) = false;
  std::stop_source give_up_;
  const std::stop_callback<std::function<void()>> pass_on_;
  std::vector<std::jthread> workers_;
};

}  // namespace brett::cli
