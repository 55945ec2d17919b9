// A few threads for work that may wait for the store, and so must not run on gRPC's own.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

#include "daemon/store/store_errors.h"

namespace brett::daemon {

// Thread-safe. Destroying it waits until all that was posted is done.
class Errands {
 public:
  absl::Status Post(std::function<void()> errand) {
    const std::lock_guard lock(mutex_);
    if (queue_.size() == kMaxWaiting) return StoreBusy();
    queue_.push_back(std::move(errand));
    if (threads_.size() < kThreadCount)
      threads_.emplace_back([this](const std::stop_token& stop) { Work(stop); });
    posted_.notify_one();
    return absl::OkStatus();
  }

 private:
  static constexpr size_t kThreadCount = 4;
  static constexpr size_t kMaxWaiting = 10'000;

  void Work(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (posted_.wait(lock, stop, [this] { return !queue_.empty(); })) {
      std::function<void()> errand = std::move(queue_.front());
      queue_.pop_front();
      lock.unlock();
      errand();
      errand = nullptr;
      lock.lock();
    }
  }

  std::mutex mutex_;
  std::condition_variable_any posted_;
  std::deque<std::function<void()>> queue_;
  std::vector<std::jthread> threads_;
};

}  // namespace brett::daemon
