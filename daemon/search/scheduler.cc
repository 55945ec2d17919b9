#include "daemon/search/scheduler.h"

#include <algorithm>

#include "daemon/admission.h"

namespace brett::daemon {
namespace {

using std::chrono::milliseconds;

constexpr Duration kTurn = milliseconds(2);

// A search that has had little time so far queues as if it had come earlier. Quick hints thus go
// first, and yet a flood of them delays a long search by no more than the head start.
constexpr Duration kLittleTime = milliseconds(100);
constexpr Duration kHeadStart = milliseconds(250);

// How far a caller's time may stray from the fair one. Beyond that, the past is forgotten.
constexpr Duration kFairnessWindow = milliseconds(10);

constexpr Duration kUnreadToPark = milliseconds(250);
constexpr Duration kUnreadToCancel = std::chrono::seconds(30);
constexpr Duration kReaderPause = milliseconds(50);

absl::Status TooManySearches(const std::string& message) {
  return WithDetail(absl::ResourceExhaustedError(message + "; try again soon"),
                    {.reason = "TOO_MANY_SEARCHES"});
}

}  // namespace

std::optional<StopReason> Scheduler::Ticket::ReasonToStop(TimePoint now) const {
  if (cancelled_) return StopReason::kCancelled;
  if (scheduler_.stopping_) return StopReason::kShutdown;
  if (now >= job_.deadline) return StopReason::kDeadline;
  return std::nullopt;
}

std::optional<StopReason> Scheduler::Ticket::Checkpoint(TimePoint wake_by) {
  wake_by = std::min(wake_by, job_.deadline);
  if (UnreadFor() > kUnreadToPark) scheduler_.AwaitReader(*this, wake_by);
  const TimePoint now = SteadyClock::now();
  if (const std::optional<StopReason> reason = ReasonToStop(now)) return reason;
  if (has_slot_ && (!scheduler_.anyone_parked_ || now < turn_start_ + kTurn)) return std::nullopt;
  scheduler_.TakeTurn(*this, now, wake_by);
  return ReasonToStop(turn_start_);
}

void Scheduler::Ticket::Cancel() {
  const std::lock_guard lock(scheduler_.mutex_);
  cancelled_ = true;
  wake_.notify_one();
}

absl::StatusOr<std::shared_ptr<Scheduler::Ticket>> Scheduler::Submit(Job job) {
  const auto ticket = std::make_shared<Ticket>(*this, std::move(job));
  const Lane lane = ticket->job_.lane;
  const std::lock_guard lock(mutex_);
  if (stopping_) return Stopping();
  const auto [entry, is_new] = accounts_.try_emplace(ticket->job_.caller);
  Account& account = entry->second;
  if (const absl::Status room = CheckRoom(ticket->job_, account); !room.ok()) {
    if (is_new) accounts_.erase(entry);
    return room;
  }
  if (is_new) account.served = fair_time_;
  ticket->account_ = &account;
  ++account.count(lane);
  if (lane == Lane::kLong) ++long_count_;
  if (lane != Lane::kQuick) {
    Start(ticket);
    return ticket;
  }
  if (account.line.empty()) in_line_.push_back(&account);
  account.line.push_back(ticket);
  ++line_count_;
  StartFromLine();
  return ticket;
}

absl::Status Scheduler::CheckRoom(const Job& job, Account& account) const {
  if (job.lane == Lane::kSeat) return absl::OkStatus();
  if (job.lane == Lane::kHelper)
    return HasIdleSlot() ? absl::OkStatus() : TooManySearches("no slot is idle");
  const int own_count = account.count(Lane::kLong) + account.count(Lane::kQuick);
  if (job.caller_limit > 0 && own_count >= job.caller_limit) {
    return TooManySearches(absl::StrCat("you may have ", job.caller_limit, " searches at once"));
  }
  const bool has_room =
      job.lane == Lane::kLong
          ? MayTakeAnother(account.count(Lane::kLong), capacity_.long_count - long_count_)
          : MayTakeAnother(std::ssize(account.line), capacity_.line_length - line_count_);
  if (has_room) return absl::OkStatus();
  return TooManySearches(absl::StrCat("the daemon is full with ", started_count_ + line_count_,
                                      " searches, ", own_count, " of them yours"));
}

void Scheduler::Start(std::shared_ptr<Ticket> ticket) {
  for_workers_.push_back(std::move(ticket));
  // After Shutdown, the workers that there are see to what was in line.
  if (++started_count_ > std::ssize(workers_) && !stopping_)
    workers_.emplace_back(&Scheduler::Work, this);
  work_arrived_.notify_one();
}

void Scheduler::StartFromLine() {
  while (quick_started_ < capacity_.quick_count) {
    const auto next = std::ranges::find_if(in_line_, [this](const Account* account) {
      return MayTakeAnother(account->quick_started, capacity_.quick_count - quick_started_);
    });
    if (next == in_line_.end()) return;
    Account& account = **next;
    in_line_.erase(next);
    Start(std::move(account.line.front()));
    account.line.pop_front();
    if (!account.line.empty()) in_line_.push_back(&account);
    --line_count_;
    ++quick_started_;
    ++account.quick_started;
  }
}

Scheduler::Load Scheduler::CurrentLoad() {
  const std::lock_guard lock(mutex_);
  return {static_cast<size_t>(started_count_), static_cast<size_t>(line_count_)};
}

void Scheduler::Shutdown() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
    for (const Account* account : with_parked_) {
      for (const auto& [turn, ticket] : account->parked) ticket->wake_.notify_one();
    }
  }
  work_arrived_.notify_all();
  for (std::thread& worker : workers_) worker.join();
  workers_.clear();
}

void Scheduler::Work() {
  std::unique_lock lock(mutex_);
  while (true) {
    work_arrived_.wait(lock, [this] { return stopping_ || !for_workers_.empty(); });
    if (for_workers_.empty()) return;
    const std::shared_ptr<Ticket> ticket = std::move(for_workers_.front());
    for_workers_.pop_front();

    lock.unlock();
    ticket->job_.run(*ticket);
    lock.lock();
    Release(*ticket);
    lock.unlock();
    ticket->job_.finish();
    ticket->job_ = {};  // What the job holds may in turn hold the ticket.
    lock.lock();
  }
}

void Scheduler::Release(Ticket& ticket) {
  GiveUpSlot(ticket, SteadyClock::now());
  HandOutSlots();
  Account& account = *ticket.account_;
  const Lane lane = ticket.job_.lane;
  --started_count_;
  --account.count(lane);
  if (lane == Lane::kLong) --long_count_;
  if (lane == Lane::kQuick) {
    --quick_started_;
    --account.quick_started;
    StartFromLine();
  }
  if (std::ranges::max(account.admitted) == 0) accounts_.erase(ticket.job_.caller);
}

void Scheduler::TakeTurn(Ticket& ticket, TimePoint now, TimePoint wake_by) {
  std::unique_lock lock(mutex_);
  GiveUpSlot(ticket, now);
  Account& account = *ticket.account_;
  account.served =
      std::clamp(account.served, fair_time_ - kFairnessWindow, fair_time_ + kFairnessWindow);
  if (account.parked.empty()) with_parked_.push_back(&account);
  const TimePoint turn = ticket.served_ < kLittleTime ? now - kHeadStart : now;
  const auto place =
      account.parked.emplace(ticket.job_.lane == Lane::kHelper ? TimePoint::max() : turn, &ticket);
  HandOutSlots();
  ticket.wake_.wait_until(lock, wake_by,
                          [&] { return ticket.has_slot_ || ticket.cancelled_ || stopping_; });
  if (!ticket.has_slot_) {
    account.parked.erase(place);
    if (account.parked.empty()) std::erase(with_parked_, &account);
  }
  anyone_parked_ = !with_parked_.empty();
  ticket.turn_start_ = SteadyClock::now();
}

void Scheduler::AwaitReader(Ticket& ticket, TimePoint wake_by) {
  std::unique_lock lock(mutex_);
  GiveUpSlot(ticket, SteadyClock::now());
  HandOutSlots();
  while (ticket.UnreadFor() > kUnreadToPark && !ticket.cancelled_ && !stopping_ &&
         SteadyClock::now() < wake_by) {
    ticket.wake_.wait_for(lock, kReaderPause);
    if (ticket.UnreadFor() > kUnreadToCancel) ticket.cancelled_ = true;
  }
}

void Scheduler::GiveUpSlot(Ticket& ticket, TimePoint now) {
  if (!ticket.has_slot_) return;
  ticket.has_slot_ = false;
  ++free_slots_;
  const Duration used = now - ticket.turn_start_;
  ticket.served_ += used;
  if (ticket.job_.lane == Lane::kHelper) return;
  // A turn that nobody waited for costs little more than an ordinary one.
  const Duration charged = std::min(used, 2 * kTurn);
  ticket.account_->served += charged;
  fair_time_ += charged / std::ssize(accounts_);
}

void Scheduler::HandOutSlots() {
  const auto rank = [](const Account* account) {
    const bool has_only_helpers = account->parked.begin()->first == TimePoint::max();
    return std::pair(has_only_helpers, account->served);
  };
  for (; free_slots_ > 0 && !with_parked_.empty(); --free_slots_) {
    const auto account = std::ranges::min_element(with_parked_, {}, rank);
    auto& parked = (*account)->parked;
    Ticket& next = *parked.extract(parked.begin()).mapped();
    if (parked.empty()) with_parked_.erase(account);
    next.has_slot_ = true;
    next.wake_.notify_one();
  }
  anyone_parked_ = !with_parked_.empty();
}

}  // namespace brett::daemon
