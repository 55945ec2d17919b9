#include "daemon/games/watchers.h"

#include <algorithm>
#include <utility>

#include "base/threads.h"
#include "daemon/games/rows.h"

namespace brett::daemon {
namespace {

constexpr size_t kMostNewsOfAGame = 16;
constexpr Duration kShortestPollPause = std::chrono::milliseconds(50);
constexpr Duration kLongestPollPause = std::chrono::seconds(1);

absl::Status GameDeleted() {
  return WithDetail(absl::NotFoundError("the game was deleted"), {.reason = "GAME_NOT_FOUND"});
}

}  // namespace

absl::StatusOr<Watchers::Subscription> Watchers::Add(const GameRecord& known,
                                                     const std::string& caller,
                                                     std::shared_ptr<Watcher> watcher) {
  const Lock lock(mutex_);
  if (stopping_) return Stopping();
  BRETT_RETURN_IF_ERROR(CheckRoomToWatch(watches_, caller));
  if (!thread_.joinable()) {
    BRETT_ASSIGN_OR_RETURN(thread_, StartThread([this] { Run(); }));
  }
  watches_.Take(caller);
  Followed& game = games_[known.serial];
  game.watchers.insert(watcher);
  // If a change came after the watcher's reading, the next poll finds it.
  game.version = std::min(game.version, known.version);
  if (watches_.total() == 1) wake_.notify_one();
  return Subscription(nullptr, [this, serial = known.serial, caller, own = std::move(watcher)](
                                   void* /*none*/) { Remove(serial, caller, own); });
}

void Watchers::Remove(int64_t serial, const std::string& caller,
                      const std::shared_ptr<Watcher>& watcher) {
  const Lock lock(mutex_);
  watches_.Release(caller);
  const auto game = games_.find(serial);
  game->second.watchers.erase(watcher);
  if (game->second.watchers.empty()) games_.erase(game);
}

void Watchers::TellChange(const GameRecord& game) {
  const Lock lock(mutex_);
  const auto found = games_.find(game.serial);
  if (found == games_.end() || game.version <= found->second.version) return;
  Followed& followed = found->second;
  followed.version = game.version;
  if (followed.news.size() == kMostNewsOfAGame) followed.news.pop_front();
  followed.news.push_back(game);
  with_news_.insert(game.serial);
  wake_.notify_one();
}

void Watchers::TellDeleted(int64_t serial) {
  const Lock lock(mutex_);
  const auto found = games_.find(serial);
  if (found == games_.end()) return;
  found->second.is_deleted = true;
  with_news_.insert(serial);
  wake_.notify_one();
}

size_t Watchers::size() {
  const Lock lock(mutex_);
  return watches_.total();
}

void Watchers::Run() {
  Lock lock(mutex_);
  for (TimePoint next_poll; !stopping_;) {
    for (const int64_t serial : std::exchange(with_news_, {})) Deliver(serial);
    if (const TimePoint start = SteadyClock::now(); start >= next_poll) {
      Poll();
      // However many games are watched, polling takes about a tenth of this thread's time.
      const TimePoint end = SteadyClock::now();
      next_poll = end + std::clamp(10 * (end - start), kShortestPollPause, kLongestPollPause);
    }
    while (!stopping_ && watches_.total() == 0) wake_.wait(lock);
    if (!stopping_ && with_news_.empty()) wake_.wait_until(lock, next_poll);
  }
}

void Watchers::Deliver(int64_t serial) {
  const auto found = games_.find(serial);
  if (found == games_.end()) return;
  int64_t told_version = INT64_MAX;
  {
    // A copy, so that a watcher is told without the lock and may end its watch.
    const std::vector watchers(found->second.watchers.begin(), found->second.watchers.end());
    std::deque<GameRecord> news = std::exchange(found->second.news, {});
    absl::Status end = found->second.is_deleted ? GameDeleted() : absl::OkStatus();
    mutex_.unlock();
    for (GameRecord& record : news) {
      const int64_t version = record.version;
      int64_t known = version;
      for (const auto& watcher : watchers) known = std::min(known, watcher->KnownVersion());
      const absl::StatusOr<HostedGame> game = load_(std::move(record), known);
      if (absl::IsDataLoss(game.status())) end.Update(game.status());
      if (!game.ok()) told_version = version - 1;
      for (size_t i = 0; game.ok() && i < watchers.size(); ++i) watchers[i]->OnChange(*game);
    }
    for (size_t i = 0; !end.ok() && i < watchers.size(); ++i) watchers[i]->OnEnd(end);
  }
  mutex_.lock();
  // What the store could not give now, a later poll finds.
  if (const auto game = games_.find(serial); game != games_.end())
    game->second.version = std::min(game->second.version, told_version);
}

void Watchers::Poll() {
  std::vector<int64_t> serials;
  std::vector<int64_t> known;
  for (const auto& [serial, game] : games_) {
    serials.push_back(serial);
    known.push_back(game.version);
  }
  mutex_.unlock();
  // While the store is away the watches stay open, and go on once it is back.
  const auto versions = store_.VersionsOf(serials);
  for (size_t i = 0; versions.ok() && i < serials.size(); ++i) {
    const auto version = versions->find(serials[i]);
    if (version == versions->end()) TellDeleted(serials[i]);
    if (version == versions->end() || version->second <= known[i]) continue;
    const Store::Found row = store_.FindBySerial(serials[i]);
    if (!row.ok() || !*row) continue;
    if (const auto game = RecordFrom<GameRecord>(**row); game.ok()) TellChange(*game);
  }
  mutex_.lock();
}

void Watchers::Shutdown() {
  std::vector<std::shared_ptr<Watcher>> all;
  {
    const Lock lock(mutex_);
    stopping_ = true;
    for (const auto& [serial, game] : games_)
      all.insert(all.end(), game.watchers.begin(), game.watchers.end());
  }
  wake_.notify_one();
  for (const auto& watcher : all) watcher->OnEnd(Stopping());
  if (thread_.joinable()) thread_.join();
}

}  // namespace brett::daemon
