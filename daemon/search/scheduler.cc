#include "daemon/search/scheduler.h"

#include <algorithm>
#include <utility>

#include "base/threads.h"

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

// Set on a worker while it finishes a job. It takes the job that this leads to, with warm caches,
// and no other need be woken.
thread_local const Scheduler* about_to_be_free = nullptr;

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
  const TimePoint now = scheduler_.time_.Now();
  if (const std::optional<StopReason> reason = ReasonToStop(now)) return reason;
  if (has_slot_ && (!scheduler_.anyone_parked_ || now < turn_start_ + kTurn)) return std::nullopt;
  scheduler_.TakeTurn(*this, now, wake_by);
  return ReasonToStop(turn_start_);
}

void Scheduler::Ticket::Rest() {
  const Lock lock(scheduler_.mutex_);
  scheduler_.GiveUpSlot(*this, scheduler_.time_.Now());
  scheduler_.HandOutSlots();
}

void Scheduler::Ticket::Cancel() {
  const Lock lock(scheduler_.mutex_);
  cancelled_ = true;
  wake_.notify_one();
}

absl::StatusOr<std::shared_ptr<Scheduler::Ticket>> Scheduler::Submit(Job job) {
  const auto ticket = std::make_shared<Ticket>(*this, std::move(job));
  const Lane lane = ticket->job_.lane;
  const Lock lock(mutex_);
  if (stopping_) return Stopping();
  BRETT_RETURN_IF_ERROR(CheckRoom(ticket->job_));
  Line* const line = LineOf(lane);
  // Where the system has no more threads, a job in line can take over that of the one before it.
  if (line == nullptr || line->running().total() == 0) BRETT_RETURN_IF_ERROR(HireWorker());
  const std::string& caller = ticket->job_.caller;
  ticket->account_ = &accounts_.try_emplace(caller, Account{.served = fair_time_}).first->second;
  ++ticket->account_->job_count;
  if (lane == Lane::kLong) long_.Take(caller);
  if (line != nullptr) {
    line->Push(caller, ticket);
    StartFrom(*line);
  } else {
    Start(ticket);
  }
  return ticket;
}

absl::Status Scheduler::CheckRoom(const Job& job) {
  if (job.lane == Lane::kSeat) return absl::OkStatus();
  if (job.lane == Lane::kHelper)
    return HasIdleSlot() ? absl::OkStatus() : TooManySearches("no slot is idle");
  if (job.lane == Lane::kReplay || job.lane == Lane::kStoreReplay) {
    if (LineOf(job.lane)->waiting().MayTake(job.caller)) return absl::OkStatus();
    return WithDetail(absl::ResourceExhaustedError("too many long games wait to be replayed"),
                      {.reason = "TOO_MANY_CALLS"});
  }
  const int64_t own_count = long_.HeldBy(job.caller) + quick_.waiting().HeldBy(job.caller) +
                            quick_.running().HeldBy(job.caller);
  if (job.caller_limit > 0 && own_count >= job.caller_limit) {
    return TooManySearches(absl::StrCat("you may have ", job.caller_limit, " searches at once"));
  }
  if ((job.lane == Lane::kLong ? long_ : quick_.waiting()).MayTake(job.caller))
    return absl::OkStatus();
  return TooManySearches(absl::StrCat("the daemon is full with ",
                                      started_count_ + quick_.waiting().total(), " searches, ",
                                      own_count, " of them yours"));
}

absl::Status Scheduler::HireWorker() {
  // After Shutdown, the workers that there are see to what was in line.
  if (started_count_ < std::ssize(workers_) || stopping_) return absl::OkStatus();
  BRETT_ASSIGN_OR_RETURN(std::jthread worker, StartThread([this] { Work(); }));
  workers_.push_back(std::move(worker));
  return absl::OkStatus();
}

Scheduler::Line* Scheduler::LineOf(Lane lane) {
  if (lane == Lane::kQuick) return &quick_;
  if (lane == Lane::kStoreReplay) return &store_replays_;
  return lane == Lane::kReplay ? &replays_ : nullptr;
}

void Scheduler::Start(std::shared_ptr<Ticket> ticket) {
  for_workers_.push_back(std::move(ticket));
  ++started_count_;
  if (std::exchange(about_to_be_free, nullptr) != this) work_arrived_.notify_one();
}

void Scheduler::StartFrom(Line& line) {
  while (line.waiting().total() > 0 && HireWorker().ok()) {
    auto next = line.Pop();
    if (!next) return;
    Start(std::move(next->second));
  }
}

Scheduler::Load Scheduler::CurrentLoad() {
  const Lock lock(mutex_);
  return {static_cast<size_t>(started_count_), static_cast<size_t>(quick_.waiting().total())};
}

void Scheduler::Shutdown() {
  {
    const Lock lock(mutex_);
    stopping_ = true;
    for (const Account* account : with_parked_) {
      for (const auto& [turn, ticket] : account->parked) ticket->wake_.notify_one();
    }
  }
  work_arrived_.notify_all();
  for (std::jthread& worker : workers_) {
    if (worker.joinable()) worker.join();
  }
}

void Scheduler::Work() {
  Lock lock(mutex_);
  while (true) {
    while (!stopping_ && for_workers_.empty()) work_arrived_.wait(lock);
    if (for_workers_.empty()) return;
    const std::shared_ptr<Ticket> ticket = std::move(for_workers_.front());
    for_workers_.pop_front();

    lock.unlock();
    ticket->job_.run(*ticket);
    lock.lock();
    Release(*ticket);
    lock.unlock();
    about_to_be_free = this;
    ticket->job_.finish();
    about_to_be_free = nullptr;
    ticket->job_ = {};  // What the job holds may in turn hold the ticket.
    lock.lock();
  }
}

void Scheduler::Release(Ticket& ticket) {
  GiveUpSlot(ticket, time_.Now());
  HandOutSlots();
  const Job& job = ticket.job_;
  --started_count_;
  if (job.lane == Lane::kLong) long_.Release(job.caller);
  if (Line* const line = LineOf(job.lane)) {
    line->Finish(job.caller);
    StartFrom(*line);
  }
  if (--ticket.account_->job_count == 0) accounts_.erase(job.caller);
}

void Scheduler::TakeTurn(Ticket& ticket, TimePoint now, TimePoint wake_by) {
  Lock lock(mutex_);
  GiveUpSlot(ticket, now);
  Account& account = *ticket.account_;
  account.served =
      std::clamp(account.served, fair_time_ - kFairnessWindow, fair_time_ + kFairnessWindow);
  if (account.parked.empty()) with_parked_.push_back(&account);
  const TimePoint turn = ticket.served_ < kLittleTime ? now - kHeadStart : now;
  const auto place =
      account.parked.emplace(ticket.job_.lane == Lane::kHelper ? TimePoint::max() : turn, &ticket);
  HandOutSlots();
  while (!ticket.has_slot_ && !ticket.cancelled_ && !stopping_ && time_.Now() < wake_by)
    time_.WaitUntil(ticket.wake_, lock, wake_by);
  if (!ticket.has_slot_) {
    account.parked.erase(place);
    if (account.parked.empty()) std::erase(with_parked_, &account);
  }
  anyone_parked_ = !with_parked_.empty();
  ticket.turn_start_ = time_.Now();
}

void Scheduler::AwaitReader(Ticket& ticket, TimePoint wake_by) {
  Lock lock(mutex_);
  GiveUpSlot(ticket, time_.Now());
  HandOutSlots();
  while (ticket.UnreadFor() > kUnreadToPark && !ticket.cancelled_ && !stopping_ &&
         time_.Now() < wake_by) {
    time_.WaitUntil(ticket.wake_, lock, time_.Now() + kReaderPause);
    if (ticket.UnreadFor() > kUnreadToCancel) ticket.cancelled_ = true;
  }
}

void Scheduler::GiveUpSlot(Ticket& ticket, TimePoint now) {
  if (!ticket.has_slot_) return;
  ticket.has_slot_ = false;
  ++free_slots_;
  assert(free_slots_ <= capacity_.slot_count);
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
