// The signals that steer a command which serves: SIGHUP reloads, SIGINT and SIGTERM stop.
#pragma once

#include <chrono>
#include <csignal>
#include <functional>

namespace brett {

// Make it before any thread starts, so that only it sees the signals.
class Signals {
 public:
  Signals() {
    std::signal(SIGPIPE, SIG_IGN);  // A log's reader that has gone is no reason to stop.
    sigemptyset(&watched_);
    for (const int signal : {SIGHUP, SIGINT, SIGTERM}) sigaddset(&watched_, signal);
    pthread_sigmask(SIG_BLOCK, &watched_, nullptr);
  }

  // Returns at a signal to stop, or after `seconds`.
  void AwaitStop(const std::function<void()>& reload, double seconds = 1e9) const {
    using std::chrono::nanoseconds;
    const auto end =
        std::chrono::steady_clock::now() + nanoseconds(static_cast<int64_t>(seconds * 1e9));
    for (nanoseconds left; (left = end - std::chrono::steady_clock::now()) > nanoseconds::zero();) {
      const timespec wait = {left.count() / 1'000'000'000, left.count() % 1'000'000'000};
      const int signal = sigtimedwait(&watched_, nullptr, &wait);
      if (signal == SIGHUP) reload();
      if (signal == SIGINT || signal == SIGTERM) return;
    }
  }

 private:
  sigset_t watched_{};
};

}  // namespace brett
