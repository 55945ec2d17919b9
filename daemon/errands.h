// A few threads for work that may wait for the store, and so must not run on gRPC's own.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "daemon/admission.h"
#include "daemon/store/store_errors.h"

namespace brett::daemon {

// Thread-safe. Owners take turns. Destroying it waits until all that was posted is done.
class Errands {
 public:
  absl::Status Post(const std::string& owner, std::function<void()> errand) {
    const std::lock_guard lock(mutex_);
    Line& line = lines_[owner];
    if (!MayTakeAnother(std::ssize(line), kMaxWaiting - waiting_count_)) return StoreBusy();
    if (line.empty()) rotation_.push_back(&line);
    line.push_back(std::move(errand));
    ++waiting_count_;
    if (threads_.size() < kThreadCount)
      threads_.emplace_back([this](const std::stop_token& stop) { Work(stop); });
    posted_.notify_one();
    return absl::OkStatus();
  }

 private:
  static constexpr size_t kThreadCount = 4;
  static constexpr int kMaxWaiting = 16'000;

  using Line = std::deque<std::function<void()>>;

  void Work(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (posted_.wait(lock, stop, [this] { return !rotation_.empty(); })) {
      Line& line = *rotation_.front();
      rotation_.pop_front();
      std::function<void()> errand = std::move(line.front());
      line.pop_front();
      --waiting_count_;
      if (!line.empty()) rotation_.push_back(&line);
      lock.unlock();
      errand();
      errand = nullptr;
      lock.lock();
    }
  }

  std::mutex mutex_;
  std::condition_variable_any posted_;
  std::map<std::string, Line> lines_;  // By owner.
  std::deque<Line*> rotation_;         // Those that are not empty.
  int waiting_count_ = 0;
  std::vector<std::jthread> threads_;
};

}  // namespace brett::daemon
