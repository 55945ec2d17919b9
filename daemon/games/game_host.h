// The referee of stored games: it checks each change against the rules, and stores it once.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "daemon/games/records.h"
#include "daemon/games/watchers.h"

namespace brett::daemon {

struct NewGame {
  Position position;
  std::vector<Seat> seats;
  std::string request_id;
  std::optional<int64_t> seed;
  bool has_physical_die = false;
  std::string series;
};

// Thread-safe. An error changes nothing.
class GameHost {
 public:
  GameHost(const Registry& registry, Store& store) : registry_(registry), shelf_(store.games()) {}

  absl::StatusOr<HostedGame> Create(const NewGame& request);
  absl::StatusOr<GameRecord> Find(const std::string& name) { return FindRecord(shelf_, name); }
  absl::StatusOr<HostedGame> Get(const std::string& name);
  absl::StatusOr<Page<HostedGame>> List(int page_size, const std::string& page_token);
  absl::Status Delete(const std::string& name, const std::string& etag) {
    return Remove({name, etag}, /*may_be_round=*/false);
  }
  // For the series that the game belongs to.
  absl::Status DeleteRound(const std::string& name) {
    return Remove({name}, /*may_be_round=*/true);
  }

  // `player` may be empty in these three, and `face` 0.
  absl::StatusOr<HostedGame> RollDie(const Change& change, int face, const std::string& player);
  absl::StatusOr<HostedGame> Move(const Change& change, const std::string& move,
                                  const std::string& player);
  absl::StatusOr<HostedGame> Resign(const Change& change, const std::string& player);
  absl::StatusOr<HostedGame> Undo(const Change& change);

  // Tells `watcher` of the game as it stands, and of every change until Unwatch. That call is due
  // even after an error.
  absl::Status Watch(const std::string& name, const std::shared_ptr<Watcher>& watcher);
  void Unwatch(const std::string& name, const Watcher& watcher) { watchers_.Remove(name, watcher); }
  void Shutdown() { watchers_.Shutdown(); }

 private:
  absl::StatusOr<HostedGame> Load(GameRecord record) const;
  absl::Status Remove(const Change& change, bool may_be_round);
  // `edit` changes the playthrough. It runs again if another change is stored first.
  absl::StatusOr<HostedGame> Edit(const Change& change,
                                  const std::function<absl::Status(HostedGame&)>& edit);

  const Registry& registry_;
  Shelf<GameRecord>& shelf_;
  Watchers watchers_;
};

}  // namespace brett::daemon
