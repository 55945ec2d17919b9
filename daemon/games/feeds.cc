#include "daemon/games/feeds.h"

#include <algorithm>

namespace brett::daemon {
namespace {

constexpr Duration kPollPause = std::chrono::milliseconds(40);
// Time for a reader that has just been filled to make room.
constexpr Duration kReadingPause = std::chrono::milliseconds(1);

bool Passes(const GameRecord& game, const GameFilter& filter) {
  const Tags tags = TagsOf(game);
  return std::ranges::all_of(TagsFor(filter), [&](const std::string& tag) {
    return std::ranges::binary_search(tags, tag);
  });
}

// A game's labels and participants never change, so one that fails on those never passed.
bool MayHavePassed(const GameRecord& game, const GameFilter& filter) {
  return Passes(game, {.labels = filter.labels, .participant = filter.participant}) &&
         Passes(game, {.participant = filter.participant_to_move});
}

}  // namespace

absl::StatusOr<Feeds::Subscription> Feeds::Add(FeedRequest request,
                                               std::shared_ptr<FeedReader> reader) {
  const std::string owner = request.owner;
  BRETT_ASSIGN_OR_RETURN(ChangeCursor cursor,
                         ChangeCursor::Open(store_, owner, TagsFor(request.filter),
                                            request.resume_token, request.wants_removals));
  const Lock lock(mutex_);
  if (stopping_) return Stopping();
  BRETT_RETURN_IF_ERROR(CheckRoomToWatch(places_, owner));
  if (!thread_.joinable()) {
    BRETT_ASSIGN_OR_RETURN(thread_, StartPeriodic(kPollPause, [this] { return Poll(); }));
  }
  places_.Take(owner);
  feeds_.push_front(
      std::make_shared<Feed>(Feed{std::move(request), std::move(reader), std::move(cursor)}));
  return Subscription(nullptr, [this, owner, place = feeds_.begin()](void* /*none*/) {
    const Lock leaving(mutex_);
    places_.Release(owner);
    feeds_.erase(place);
  });
}

size_t Feeds::size() {
  const Lock lock(mutex_);
  return feeds_.size();
}

// A copy, so that a reader is told without the lock and may end its feed.
std::vector<std::shared_ptr<Feeds::Feed>> Feeds::OpenFeeds() {
  const Lock lock(mutex_);
  return {feeds_.begin(), feeds_.end()};
}

bool Feeds::Poll() {
  const std::vector<std::shared_ptr<Feed>> feeds = OpenFeeds();
  if (feeds.empty()) return false;
  // While the store is away the feeds stay open, and go on once it is back.
  const absl::StatusOr<Snapshot> now = store_.TakeSnapshot();
  if (!now.ok()) return false;
  bool has_more = false;
  for (const std::shared_ptr<Feed>& feed : feeds) {
    const absl::StatusOr<bool> is_behind = Serve(*feed, *now);
    if (absl::IsOutOfRange(is_behind.status())) feed->reader->OnEnd(is_behind.status());
    has_more |= is_behind.value_or(false);
  }
  if (has_more) std::this_thread::sleep_for(kReadingPause);
  return has_more;
}

absl::StatusOr<bool> Feeds::Serve(Feed& feed, const Snapshot& now) const {
  if (!feed.reader->HasRoom()) return false;
  if (feed.untold.empty()) {
    BRETT_ASSIGN_OR_RETURN(std::vector<ChangeCursor::Entry> entries, feed.cursor.Next(now));
    std::ranges::move(entries, std::back_inserter(feed.untold));
  }
  for (; !feed.untold.empty() && feed.reader->HasRoom(); feed.untold.pop_front())
    BRETT_RETURN_IF_ERROR(Tell(feed, feed.untold.front()));
  return !feed.untold.empty() || !feed.cursor.HasReached(now);
}

absl::Status Feeds::Tell(Feed& feed, const ChangeCursor::Entry& entry) const {
  if (!absl::StartsWith(entry.row.name, GameRecord::kNamePrefix)) return absl::OkStatus();
  const FeedRequest& request = feed.request;
  // As in a list, a damaged game counts as gone.
  if (absl::StatusOr<GameRecord> record = RecordFrom<GameRecord>(entry.row); record.ok()) {
    if (!MayHavePassed(*record, request.filter)) return absl::OkStatus();
    if (Passes(*record, request.filter)) {
      const absl::StatusOr<HostedGame> game = load_(*std::move(record), request.history);
      if (game.ok()) feed.reader->OnGame(*game, entry.token);
      if (!absl::IsNotFound(game.status()) && !absl::IsDataLoss(game.status()))
        return game.status();
    }
  }
  if (request.wants_removals) feed.reader->OnRemoval(entry.row.name, entry.token);
  return absl::OkStatus();
}

void Feeds::Shutdown() {
  {
    const Lock lock(mutex_);
    stopping_ = true;
  }
  for (const std::shared_ptr<Feed>& feed : OpenFeeds()) feed->reader->OnEnd(Stopping());
  thread_ = {};
}

}  // namespace brett::daemon
