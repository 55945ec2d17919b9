#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

namespace brett::daemon {

// A thread that does a chore again and again until it is destroyed.
class Periodic {
 public:
  // `chore` returns true if there is more to do, and then gets no pause.
  Periodic(std::chrono::nanoseconds pause, std::function<bool()> chore)
      : thread_([pause, run = std::move(chore)](const std::stop_token& stop) {
          std::mutex mutex;
          std::condition_variable_any stopped;
          while (!stop.stop_requested()) {
            if (run()) continue;
            std::unique_lock lock(mutex);
            stopped.wait_for(lock, stop, pause, [] { return false; });
          }
        }) {}

 private:
  std::jthread thread_;
};

}  // namespace brett::daemon
