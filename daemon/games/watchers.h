// Tells those who follow a game when it changes.
#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <unordered_map>
#include <vector>

#include "daemon/games/store.h"

namespace brett::daemon {

// A record together with the state that it leads to.
struct HostedGame {
  GameRecord record;
  Playthrough playthrough;
};

// Its methods must not block, and may be called from several threads at once. So an older version
// of a game may arrive after a newer one.
class Watcher {
 public:
  virtual ~Watcher() = default;
  virtual void OnChange(const HostedGame& game) = 0;
  virtual void OnEnd(const absl::Status& why) = 0;
};

// Thread-safe.
class Watchers {
 public:
  static constexpr size_t kMaxWatchers = 10'000;

  absl::Status Add(const std::string& name, std::shared_ptr<Watcher> watcher);
  void Remove(const std::string& name, const Watcher& watcher);

  void TellChange(const HostedGame& game);
  void TellEnd(const std::string& name, const absl::Status& why);
  // Ends every watch, and refuses new ones.
  void Shutdown();

 private:
  std::vector<std::shared_ptr<Watcher>> Of(const std::string& name);

  std::mutex mutex_;
  std::unordered_multimap<std::string, std::shared_ptr<Watcher>> watchers_;
  bool stopping_ = false;
};

}  // namespace brett::daemon
