#include "adapters/cli/side_by_side.h"

#include <algorithm>

#include "adapters/client/call_scope.h"
#include "base/threads.h"

namespace brett::cli {

SideBySide::~SideBySide() {
  Lock lock(mutex_);
  is_ending_ = true;
  changed_.notify_all();
  lock.unlock();
  give_up_.request_stop();
}

absl::Status SideBySide::Add(Job job) {
  constexpr size_t kResultsHeldForEachThread = 64;
  Lock lock(mutex_);
  entries_.push_back({std::move(job)});
  changed_.notify_all();
  const auto at_once = static_cast<size_t>(at_once_);
  lock.unlock();
  if (workers_.size() < at_once) {
    absl::StatusOr<std::jthread> worker = StartThread([this] { Work(); });
    if (!worker.ok() && workers_.empty()) return absl::UnavailableError(worker.status().message());
    if (worker.ok()) workers_.push_back(*std::move(worker));
  }
  return FinishUntil(kResultsHeldForEachThread * at_once);
}

absl::Status SideBySide::FinishUntil(size_t may_remain) {
  for (;;) {
    Lock lock(mutex_);
    while (entries_.empty() || entries_.front().stage != Entry::Stage::kDone) {
      if (entries_.size() <= may_remain) return absl::OkStatus();
      changed_.wait(lock);
    }
    const Entry done = std::move(entries_.front());
    entries_.pop_front();
    lock.unlock();
    BRETT_RETURN_IF_ERROR(done.job.finish(done.status));
  }
}

void SideBySide::Work() {
  const client::CallScope while_wanted(give_up_.get_token());
  Lock lock(mutex_);
  while (!is_ending_) {
    const auto next = std::ranges::find(entries_, Entry::Stage::kWaiting, &Entry::stage);
    if (next == entries_.end() || running_count_ >= at_once_) {
      changed_.wait(lock);
      continue;
    }
    Entry& entry = *next;  // A deque leaves it in place while others come and go.
    entry.stage = Entry::Stage::kRunning;
    ++running_count_;
    lock.unlock();
    const absl::Status status = entry.job.work(give_up_.get_token());
    lock.lock();
    --running_count_;
    const bool was_too_many = absl::IsResourceExhausted(status) && running_count_ > 0;
    if (was_too_many) at_once_ = running_count_;
    entry.status = status;
    entry.stage = was_too_many ? Entry::Stage::kWaiting : Entry::Stage::kDone;
    changed_.notify_all();
  }
}

}  // namespace brett::cli
