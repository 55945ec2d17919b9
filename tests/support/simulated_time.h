#pragma once

#include <atomic>

#include "daemon/time_source.h"
#include "engine/core/search.h"

namespace brett::daemon {

// Stands still until it is told to move. Thread-safe.
class SimulatedTime final : public TimeSource {
 public:
  void Advance(Duration span) { passed_ += span.count(); }

  TimePoint Now() const override { return TimePoint(std::chrono::hours(1) + Duration(passed_)); }
  std::chrono::system_clock::time_point WallNow() const override {
    return start_ + Duration(passed_);
  }
  void WaitUntil(std::condition_variable& wake, Lock& lock, TimePoint /*time*/) const override {
    wake.wait_for(lock, std::chrono::milliseconds(1));
  }

 private:
  const std::chrono::system_clock::time_point start_ = std::chrono::system_clock::now();
  std::atomic<Duration::rep> passed_ = 0;
};

}  // namespace brett::daemon
