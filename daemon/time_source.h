// The time, as the daemon reads it. Tests put one in its place that moves when they say so.
#pragma once

#include <chrono>
#include <condition_variable>

#include "base/mutex.h"

namespace brett::daemon {

class TimeSource {
 public:
  virtual ~TimeSource() = default;

  virtual std::chrono::steady_clock::time_point Now() const {
    return std::chrono::steady_clock::now();
  }
  virtual std::chrono::system_clock::time_point WallNow() const {
    return std::chrono::system_clock::now();
  }
  // It may return early, so the caller checks what it waits for.
  virtual void WaitUntil(std::condition_variable& wake, Lock& lock,
                         std::chrono::steady_clock::time_point time) const {
    wake.wait_until(lock, time);
  }
};

inline const TimeSource kRealTime;

}  // namespace brett::daemon
