// The referee of stored games: it checks each change against the rules, and stores it once.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "daemon/games/game_store.h"
#include "daemon/games/watchers.h"

namespace brett::daemon {

// Which game a call changes, and on what conditions.
struct Change {
  std::string name;
  std::string etag;        // If set, it must be the game's.
  std::string request_id;  // If the game has seen it, nothing is done.
};

struct NewGame {
  Position position;
  std::vector<Seat> seats;
  std::string request_id;
  std::optional<int64_t> seed;
  bool has_physical_die = false;
};

struct GamePage {
  std::vector<HostedGame> games;
  std::string next_page_token;
};

std::string EtagOf(const GameRecord& game);

// Thread-safe. An error changes nothing.
class GameHost {
 public:
  GameHost(const Registry& registry, GameStore& store) : registry_(registry), store_(store) {}

  absl::StatusOr<HostedGame> Create(const NewGame& request);
  absl::StatusOr<GameRecord> Find(const std::string& name);
  absl::StatusOr<HostedGame> Get(const std::string& name);
  absl::StatusOr<GamePage> List(int page_size, const std::string& page_token);
  absl::Status Delete(const std::string& name, const std::string& etag);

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
  // `edit` changes the playthrough. It runs again if another change is stored first.
  absl::StatusOr<HostedGame> Edit(const Change& change,
                                  const std::function<absl::Status(HostedGame&)>& edit);

  const Registry& registry_;
  GameStore& store_;
  Watchers watchers_;
};

}  // namespace brett::daemon
