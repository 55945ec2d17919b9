#include "daemon/search/task_control.h"

#include <ctime>
#include <future>
#include <utility>
#include <vector>

namespace brett::daemon {
namespace {

Duration ThreadCpuTime() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) + Duration(time.tv_nsec);
}

}  // namespace

class TaskControl::HiredHelpers final : public Helpers {
 public:
  HiredHelpers(TaskControl& leader, int wanted, Help help)
      : leader_(leader), wanted_(wanted), help_(std::move(help)) {
    leader_.helpers_ = this;
  }
  ~HiredHelpers() override {
    leader_.helpers_ = nullptr;
    for (const Hired& helper : hired_) helper.ticket->Cancel();
    for (const Hired& helper : hired_) helper.ended.wait();
  }

  void TopUp() {
    while (std::ssize(hired_) < wanted_ && leader_.scheduler_.HasIdleSlot()) {
      const auto ended = std::make_shared<std::promise<void>>();
      std::future<void> future = ended->get_future();
      auto ticket = leader_.scheduler_.Submit(
          {.run = [this](Scheduler::Ticket& own_ticket) { Run(own_ticket); },
           .finish = [ended] { ended->set_value(); },
           .lane = Scheduler::Lane::kHelper,
           .caller = leader_.ticket_.job().caller,
           .unread_for = leader_.ticket_.job().unread_for});
      if (!ticket.ok()) return;
      hired_.push_back({*std::move(ticket), std::move(future)});
    }
  }

 private:
  struct Hired {
    std::shared_ptr<Scheduler::Ticket> ticket;
    std::future<void> ended;
  };

  void Run(Scheduler::Ticket& ticket) const {
    TaskControl control(leader_.scheduler_, ticket, nullptr);
    help_(control);
    leader_.helper_cpu_time_ += control.CpuTime().count();
  }

  TaskControl& leader_;
  const int wanted_;
  const Help help_;
  std::vector<Hired> hired_;
};

TaskControl::TaskControl(Scheduler& scheduler, Scheduler::Ticket& ticket, OnInterim on_interim)
    : scheduler_(scheduler),
      ticket_(ticket),
      on_interim_(std::move(on_interim)),
      cpu_start_(ThreadCpuTime()) {}

std::optional<StopReason> TaskControl::Checkpoint(TimePoint wake_by) {
  if (helpers_ != nullptr) helpers_->TopUp();
  return ticket_.Checkpoint(wake_by);
}

std::unique_ptr<Helpers> TaskControl::StartHelpers(int count, const Help& help) {
  return std::make_unique<HiredHelpers>(*this, count, help);
}

Duration TaskControl::CpuTime() const {
  return ThreadCpuTime() - cpu_start_ + Duration(helper_cpu_time_.load());
}

}  // namespace brett::daemon
