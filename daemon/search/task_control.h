// Ties a running search to the scheduler: its turns, its helper threads, and the CPU time of all.
#pragma once

#include <atomic>
#include <functional>
#include <memory>

#include "daemon/search/scheduler.h"

namespace brett::daemon {

// For the search's own thread.
class TaskControl final : public SearchControl {
 public:
  using OnInterim = std::function<void(const Analysis&, const TaskControl&)>;

  // `on_interim` may be empty.
  TaskControl(Scheduler& scheduler, Scheduler::Ticket& ticket, OnInterim on_interim);

  std::optional<StopReason> Checkpoint(TimePoint wake_by) override;
  bool WantsReports() const override { return on_interim_ != nullptr; }
  void Report(const Analysis& interim) override { on_interim_(interim, *this); }
  // Helpers start as slots fall idle, at any later checkpoint too.
  std::unique_ptr<Helpers> StartHelpers(int count, const Help& help) override;

  // Includes the helpers that have ended.
  Duration CpuTime() const;

 private:
  class HiredHelpers;

  Scheduler& scheduler_;
  Scheduler::Ticket& ticket_;
  const OnInterim on_interim_;
  const Duration cpu_start_;
  HiredHelpers* helpers_ = nullptr;
  std::atomic<Duration::rep> helper_cpu_time_ = 0;
};

}  // namespace brett::daemon
