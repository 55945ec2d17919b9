// The referee of stored games: it checks each change against the rules, and stores it once.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "daemon/games/feeds.h"
#include "daemon/games/new_game.h"
#include "daemon/games/record_access.h"
#include "daemon/games/watchers.h"
#include "daemon/time_source.h"

namespace brett::daemon {

// Thread-safe. An error changes nothing, unless the store was lost in the midst of a commit.
class GameHost {
 public:
  using Listener = std::function<void(const GameRecord&)>;

  // `on_stored` hears of each new or changed game, and must not block.
  GameHost(const Registry& registry, Store& store, Listener on_stored = nullptr,
           const TimeSource& time = kRealTime);

  WallTime Now() const { return time_.WallNow(); }

  // With its whole history.
  absl::StatusOr<HostedGame> Create(const NewGame& request, Pace& pace = unpaced);
  // With its whole history, it may be a later version than the record.
  absl::StatusOr<HostedGame> Load(GameRecord record, History history = History::kRecent) const;
  // Whoever the owner is.
  absl::StatusOr<GameRecord> FindBySeat(const std::string& seat_name);
  // These two also take a shared name, whoever the owner is. They refuse a seat's name.
  absl::StatusOr<GameRecord> Find(const std::string& name, const std::string& owner = "");
  absl::StatusOr<HostedGame> Get(const std::string& name, const std::string& owner = "",
                                 History history = History::kRecent);
  // The same, where a caller's seat stands for its game.
  absl::StatusOr<GameRecord> FindFor(const Caller& caller, const std::string& name);
  absl::StatusOr<HostedGame> GetFor(const Caller& caller, const std::string& name,
                                    History history = History::kRecent);
  absl::StatusOr<Page<HostedGame>> List(const PageRequest& page, GameFilter filter = {},
                                        History history = History::kRecent);
  absl::Status Delete(const Change& change);

  // `player` may be empty in these four, and `face` 0.
  absl::StatusOr<HostedGame> RollDie(const Change& change, int face, const std::string& player,
                                     bool overrules = false);
  absl::StatusOr<HostedGame> Move(const Change& change, const std::string& move,
                                  const std::string& player);
  absl::StatusOr<HostedGame> Resign(const Change& change, const std::string& player);
  absl::StatusOr<HostedGame> Undo(const Change& change, const std::string& player = "");
  // Shares the seat of `colour`, or the game if that is empty.
  absl::StatusOr<HostedGame> Share(const Change& change, const std::string& colour, bool is_shared);

  // The daemon's own acts. Each is ABORTED if the game has changed since it was read.
  // Rolls if that is due, and otherwise makes `move`.
  absl::Status PlayForAi(HostedGame game, const std::string& move);
  absl::Status CallFlag(HostedGame game);

  // For games that were stored or deleted together with their series.
  void TellStored(const GameRecord& game);
  void TellDeleted(int64_t serial) { watchers_.TellDeleted(serial); }

  // Tells `watcher` of the game as it stands, and of every change while the subscription lives.
  absl::StatusOr<Watchers::Subscription> Watch(const std::string& name, const std::string& owner,
                                               const std::shared_ptr<Watcher>& watcher);
  // Tells `reader` of all the owner's games that pass the filter, while the subscription lives.
  absl::StatusOr<Feeds::Subscription> WatchAll(FeedRequest request,
                                               std::shared_ptr<FeedReader> reader);
  size_t WatchCount() { return watchers_.size() + feeds_.size(); }
  void Shutdown() {
    watchers_.Shutdown();
    feeds_.Shutdown();
  }

 private:
  using Edit = std::function<absl::Status(HostedGame&)>;

  absl::StatusOr<HostedGame> LoadWithPartsSince(GameRecord record, int64_t version) const;
  absl::StatusOr<GameRecord> FindToChange(const Change& change);
  // `edit` changes the playthrough. It runs again if another change is stored first.
  absl::StatusOr<HostedGame> Apply(const Change& change, const Edit& edit);
  // Runs `edit`, and stores what it did.
  absl::Status Commit(HostedGame& game, const Edit& edit, const Change& change, WallTime now);

  const Registry& registry_;
  Store& store_;
  const Listener on_stored_;
  const TimeSource& time_;
  Watchers watchers_;
  Feeds feeds_;
};

}  // namespace brett::daemon
