// Tells those who follow many games of every change, here or through another daemon.
#pragma once

#include <deque>
#include <functional>
#include <list>
#include <memory>

#include "base/mutex.h"
#include "daemon/fair_share.h"
#include "daemon/games/change_cursor.h"
#include "daemon/games/record_access.h"
#include "daemon/periodic.h"

namespace brett::daemon {

struct FeedRequest {
  std::string owner;
  GameFilter filter;
  std::string resume_token;
  History history = History::kRecent;
  bool wants_removals = false;
};

// Its methods must not block.
class FeedReader {
 public:
  virtual ~FeedReader() = default;
  // It is told nothing more until it has room. The store keeps what it has yet to hear.
  virtual bool HasRoom() = 0;
  virtual void OnGame(const HostedGame& game, const std::string& token) = 0;
  virtual void OnRemoval(const std::string& name, const std::string& token) = 0;
  virtual void OnEnd(const absl::Status& why) = 0;
};

// Thread-safe. One thread polls the store, and serves the readers in turn.
class Feeds {
 public:
  static constexpr int64_t kMaxFeeds = 1000;

  using Load = std::function<absl::StatusOr<HostedGame>(GameRecord, History)>;
  // The feed lasts until the last copy goes. That must be before the Feeds do.
  using Subscription = std::shared_ptr<void>;

  Feeds(Store& store, Load load) : store_(store), load_(std::move(load)) {}

  absl::StatusOr<Subscription> Add(FeedRequest request, std::shared_ptr<FeedReader> reader);
  size_t size();
  // Ends every feed, and refuses new ones. For one thread only.
  void Shutdown();

 private:
  struct Feed {
    FeedRequest request;
    std::shared_ptr<FeedReader> reader;
    ChangeCursor cursor;
    std::deque<ChangeCursor::Entry> untold;
  };

  std::vector<std::shared_ptr<Feed>> OpenFeeds();
  // Says whether more is waiting to be told.
  bool Poll();
  absl::StatusOr<bool> Serve(Feed& feed, const Snapshot& now) const;
  absl::Status Tell(Feed& feed, const ChangeCursor::Entry& entry) const;

  Store& store_;
  const Load load_;
  Mutex mutex_;
  std::list<std::shared_ptr<Feed>> feeds_ ABSL_GUARDED_BY(mutex_);
  FairShare places_ ABSL_GUARDED_BY(mutex_){kMaxFeeds};
  bool stopping_ ABSL_GUARDED_BY(mutex_) = false;
  std::jthread thread_;  // Started by the first feed.
};

}  // namespace brett::daemon
