// How the daemon shares anything that is limited among its callers. The user of these locks them.
#pragma once

#include <algorithm>
#include <cassert>
#include <deque>
#include <list>
#include <map>
#include <optional>
#include <string>

#include "base/status.h"

namespace brett::daemon {

// Places, such as threads or open streams. A caller gets another while it holds fewer than twice as
// many as are free. Alone it thus gets two thirds, and some are always left for the next, without
// anybody knowing how many callers there will be.
class FairShare {
 public:
  explicit FairShare(int64_t capacity = INT32_MAX) : capacity_(capacity) {}

  int64_t total() const { return total_; }
  bool IsFull() const { return total_ == capacity_; }
  int64_t HeldBy(const std::string& caller) const {
    return held_.contains(caller) ? held_.at(caller) : 0;
  }
  bool MayTake(const std::string& caller) const {
    return HeldBy(caller) < 2 * (capacity_ - total_);
  }

  void Take(const std::string& caller) {
    assert(total_ < capacity_);
    ++held_[caller];
    ++total_;
  }
  void Release(const std::string& caller) {
    assert(HeldBy(caller) > 0);
    if (--held_[caller] == 0) held_.erase(caller);
    --total_;
  }

 private:
  const int64_t capacity_;
  int64_t total_ = 0;
  std::map<std::string, int64_t> held_;
};

// Callers take turns, and each has a fair share both of the line and of the places to run.
template <class Item>
class FairQueue {
 public:
  explicit FairQueue(int64_t line_length, int64_t place_count = INT32_MAX)
      : waiting_(line_length), running_(place_count) {}

  const FairShare& waiting() const { return waiting_; }
  const FairShare& running() const { return running_; }

  void Push(const std::string& caller, Item item) {
    waiting_.Take(caller);
    auto line = std::ranges::find(lines_, caller, &Line::caller);
    if (line == lines_.end()) line = lines_.insert(line, {caller});
    line->items.push_back(std::move(item));
  }

  // The next item that has a place to run, and whose it is. It holds the place until Finish.
  std::optional<std::pair<std::string, Item>> Pop() {
    const auto next = std::ranges::find_if(
        lines_, [&](const Line& line) { return running_.MayTake(line.caller); });
    if (next == lines_.end()) return std::nullopt;
    std::pair taken(next->caller, std::move(next->items.front()));
    next->items.pop_front();
    lines_.splice(lines_.end(), lines_, next);
    if (next->items.empty()) lines_.erase(next);
    waiting_.Release(taken.first);
    running_.Take(taken.first);
    return taken;
  }
  void Finish(const std::string& caller) { running_.Release(caller); }

 private:
  struct Line {
    std::string caller;
    std::deque<Item> items;  // Never empty.
  };

  FairShare waiting_;
  FairShare running_;
  std::list<Line> lines_;  // The next to be served first.
};

// Without tokens, callers cannot be told apart.
inline absl::Status CheckRoomToWatch(const FairShare& watches, const std::string& caller) {
  if (caller.empty() ? !watches.IsFull() : watches.MayTake(caller)) return absl::OkStatus();
  return WithDetail(absl::ResourceExhaustedError("too many watches are open"),
                    {.reason = "TOO_MANY_WATCHERS"});
}

inline absl::Status Stopping() {
  return WithDetail(absl::UnavailableError("the daemon is stopping"), {.reason = "STOPPING"});
}

}  // namespace brett::daemon
