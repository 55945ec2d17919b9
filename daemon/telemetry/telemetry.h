// Turns what the daemon does into Prometheus metrics and lines in the log.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "daemon/observer.h"
#include "daemon/telemetry/log.h"

namespace brett::daemon {

// Thread-safe.
class Telemetry : public Observer {
 public:
  struct EndedCall {
    const char* method;  // Static storage.
    absl::StatusCode code;
    std::chrono::nanoseconds time;
    absl::string_view owner;
    absl::string_view peer;  // Needed only if the log wants debug lines.
  };

  // What is under way at the moment.
  struct Gauges {
    size_t started_searches;
    size_t waiting_searches;
    size_t watches;
    size_t ai_turns;
    bool is_draining;
  };

  static std::unique_ptr<Telemetry> Create(const Log& log);

  virtual const Log& log() const = 0;
  virtual void OnCall(const EndedCall& call) = 0;
  // `listener`, or null, hears whenever the store becomes readable or ceases to be.
  virtual void WatchStore(std::function<void(bool is_up)> listener) = 0;

  // In Prometheus's text format.
  virtual std::string Metrics(const Gauges& gauges) = 0;
};

}  // namespace brett::daemon
