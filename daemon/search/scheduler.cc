#include "daemon/search/scheduler.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "base/status.h"

namespace brett::daemon {
namespace {

using std::chrono::milliseconds;

constexpr Duration kTurn = milliseconds(2);

// A search that has had little time so far queues as if it had come earlier. Quick hints thus go
// first, and yet a flood of them delays a long search by no more than the head start.
constexpr Duration kLittleTime = milliseconds(100);
constexpr Duration kHeadStart = milliseconds(250);

}  // namespace

std::optional<StopReason> Scheduler::Ticket::ReasonToStop(TimePoint now) const {
  if (cancelled_) return StopReason::kCancelled;
  if (scheduler_.stopping_) return StopReason::kShutdown;
  if (now >= job_.deadline) return StopReason::kDeadline;
  return std::nullopt;
}

std::optional<StopReason> Scheduler::Ticket::Checkpoint(TimePoint wake_by) {
  const TimePoint now = SteadyClock::now();
  if (const std::optional<StopReason> reason = ReasonToStop(now)) return reason;
  if (has_slot_ && (!scheduler_.anyone_parked_ || now < turn_start_ + kTurn)) return std::nullopt;
  scheduler_.TakeTurn(*this, now, std::min(wake_by, job_.deadline));
  return ReasonToStop(turn_start_);
}

void Scheduler::Ticket::Cancel() {
  const std::lock_guard lock(scheduler_.mutex_);
  cancelled_ = true;
  wake_.notify_one();
}

Scheduler::Scheduler(int slot_count, int max_jobs)
    : slot_count_(slot_count), max_jobs_(max_jobs), free_slots_(slot_count) {}

absl::StatusOr<std::shared_ptr<Scheduler::Ticket>> Scheduler::Submit(Job job) {
  const auto ticket = std::make_shared<Ticket>(*this, std::move(job), /*is_helper=*/false);
  const std::lock_guard lock(mutex_);
  if (stopping_) {
    return WithDetail(absl::UnavailableError("the daemon is stopping"), {.reason = "STOPPING"});
  }
  if (job_count_ == max_jobs_) {
    return WithDetail(
        absl::ResourceExhaustedError(
            absl::StrCat(max_jobs_, " searches are under way, which is the limit; try again soon")),
        {.reason = "TOO_MANY_SEARCHES"});
  }
  ++job_count_;
  Enqueue(ticket);
  return ticket;
}

std::shared_ptr<Scheduler::Ticket> Scheduler::SubmitHelper(Job job) {
  auto ticket = std::make_shared<Ticket>(*this, std::move(job), /*is_helper=*/true);
  const std::lock_guard lock(mutex_);
  if (stopping_ || !HasIdleSlot()) return nullptr;
  ++helper_count_;
  Enqueue(ticket);
  return ticket;
}

void Scheduler::Enqueue(std::shared_ptr<Ticket> ticket) {
  unstarted_.push_back(std::move(ticket));
  if (job_count_ + helper_count_ > std::ssize(workers_))
    workers_.emplace_back(&Scheduler::Work, this);
  work_arrived_.notify_one();
}

void Scheduler::Shutdown() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
    for (const auto& [turn, ticket] : parked_) ticket->wake_.notify_one();
  }
  work_arrived_.notify_all();
  for (std::thread& worker : workers_) worker.join();
  workers_.clear();
}

void Scheduler::Work() {
  std::unique_lock lock(mutex_);
  while (true) {
    work_arrived_.wait(lock, [this] { return stopping_ || !unstarted_.empty(); });
    if (unstarted_.empty()) return;
    const std::shared_ptr<Ticket> ticket = std::move(unstarted_.front());
    unstarted_.pop_front();

    lock.unlock();
    ticket->job_.run(*ticket);
    lock.lock();
    GiveUpSlot(*ticket);
    HandOutSlots();
    --(ticket->is_helper_ ? helper_count_ : job_count_);
    lock.unlock();
    ticket->job_.finish();
    ticket->job_ = {};  // What the job holds may in turn hold the ticket.
    lock.lock();
  }
}

void Scheduler::TakeTurn(Ticket& ticket, TimePoint now, TimePoint wake_by) {
  std::unique_lock lock(mutex_);
  if (ticket.has_slot_) ticket.served_ += now - ticket.turn_start_;
  GiveUpSlot(ticket);
  const TimePoint turn = ticket.served_ < kLittleTime ? now - kHeadStart : now;
  const auto place = parked_.emplace(ticket.is_helper_ ? TimePoint::max() : turn, &ticket);
  HandOutSlots();
  ticket.wake_.wait_until(lock, wake_by,
                          [&] { return ticket.has_slot_ || ticket.cancelled_ || stopping_; });
  if (!ticket.has_slot_) parked_.erase(place);
  anyone_parked_ = !parked_.empty();
  ticket.turn_start_ = SteadyClock::now();
}

void Scheduler::GiveUpSlot(Ticket& ticket) {
  if (ticket.has_slot_) ++free_slots_;
  ticket.has_slot_ = false;
}

void Scheduler::HandOutSlots() {
  for (; free_slots_ > 0 && !parked_.empty(); --free_slots_) {
    Ticket& next = *parked_.extract(parked_.begin()).mapped();
    next.has_slot_ = true;
    next.wake_.notify_one();
  }
  anyone_parked_ = !parked_.empty();
}

}  // namespace brett::daemon
