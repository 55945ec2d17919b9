#pragma once

#include <functional>
#include <utility>

#include "engine/core/search.h"

namespace brett {

// A control that also calls `beat` once a second, so that a long iteration shows signs of life.
class Heartbeat final : public SearchControl {
 public:
  Heartbeat(SearchControl& control, std::function<void()> beat)
      : control_(control), beat_(std::move(beat)) {}

  std::optional<StopReason> Checkpoint(TimePoint wake_by) override {
    if (control_.WantsReports() && SteadyClock::now() >= next_beat_) {
      next_beat_ = SteadyClock::now() + kPeriod;
      beat_();
    }
    return control_.Checkpoint(wake_by);
  }

 private:
  static constexpr Duration kPeriod = std::chrono::seconds(1);

  SearchControl& control_;
  const std::function<void()> beat_;
  TimePoint next_beat_ = SteadyClock::now() + kPeriod;
};

}  // namespace brett
