#include "daemon/games/watchers.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "base/status.h"

namespace brett::daemon {
namespace {

absl::Status Stopping() {
  return WithDetail(absl::UnavailableError("the daemon is stopping"), {.reason = "STOPPING"});
}

}  // namespace

absl::Status Watchers::Add(const std::string& name, std::shared_ptr<Watcher> watcher) {
  const std::lock_guard lock(mutex_);
  if (stopping_) return Stopping();
  if (watchers_.size() == kMaxWatchers) {
    return WithDetail(absl::ResourceExhaustedError(
                          absl::StrCat(kMaxWatchers, " watches are open, which is the limit")),
                      {.reason = "TOO_MANY_WATCHERS"});
  }
  watchers_.emplace(name, std::move(watcher));
  return absl::OkStatus();
}

void Watchers::Remove(const std::string& name, const Watcher& watcher) {
  const std::lock_guard lock(mutex_);
  const auto [begin, end] = watchers_.equal_range(name);
  const auto entry =
      std::find_if(begin, end, [&](const auto& other) { return other.second.get() == &watcher; });
  if (entry != end) watchers_.erase(entry);
}

// A copy, so that a watcher is told without the lock and may remove itself.
std::vector<std::shared_ptr<Watcher>> Watchers::Of(const std::string& name) {
  const std::lock_guard lock(mutex_);
  std::vector<std::shared_ptr<Watcher>> found;
  for (auto [entry, end] = watchers_.equal_range(name); entry != end; ++entry) {
    found.push_back(entry->second);
  }
  return found;
}

void Watchers::TellChange(const HostedGame& game) {
  for (const auto& watcher : Of(game.record.name)) watcher->OnChange(game);
}

void Watchers::TellEnd(const std::string& name, const absl::Status& why) {
  for (const auto& watcher : Of(name)) watcher->OnEnd(why);
}

void Watchers::Shutdown() {
  std::unique_lock lock(mutex_);
  stopping_ = true;
  const auto all = std::exchange(watchers_, {});
  lock.unlock();
  for (const auto& [name, watcher] : all) watcher->OnEnd(Stopping());
}

}  // namespace brett::daemon
