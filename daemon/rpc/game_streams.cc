#include "daemon/rpc/game_streams.h"

#include "daemon/games/archive.h"
#include "daemon/rpc/convert_stored.h"

namespace brett::daemon {
namespace {

// One stream, which follows a shared name or a seat's name from round to round.
class GameWatch : public std::enable_shared_from_this<GameWatch> {
 public:
  GameWatch(const Backend& backend, std::shared_ptr<Stream<v1::Game>> stream,
            const v1::WatchGameRequest& request)
      : backend_(backend),
        stream_(std::move(stream)),
        name_(request.name()),
        is_changes_only_(request.changes_only()) {}

  // Asks the store.
  absl::Status Begin() {
    stream_->OnClose([watch = shared_from_this()] { watch->Keep(nullptr, INT32_MAX); });
    if (stream_->IsOfSeat()) {
      const absl::Status admission = stream_->AdmitSeat(backend_);
      const auto refuse = [stream = stream_] { stream->End(absl::NotFoundError("")); };
      if (absl::IsNotFound(admission)) {
        AfterPause(SeatDoor::kWrongNamePause, stream_, refuse);
        return absl::OkStatus();
      }
      BRETT_RETURN_IF_ERROR(admission);
      BRETT_ASSIGN_OR_RETURN(SeatDoor::Place place, backend_.seat_door.TakeWatch(name_));
      stream_->KeepUntilClosed(std::move(place));
      stream_->KeepUntilClosed(backend_.gate.GuardSeatCall(stream_->caller().owner, refuse));
    }
    return Follow(stream_->caller().GameNamed(name_), 1);
  }

 private:
  // Tells the stream of one game. `step` counts the games that the name has led to.
  class Round final : public Watcher {
   public:
    Round(std::shared_ptr<GameWatch> watch, int step) : watch_(std::move(watch)), step_(step) {}

    int64_t KnownVersion() const override { return known_.version(); }

    void OnChange(const HostedGame& game) override {
      const GameRecord& record = game.record;
      if (record.version <= version_) return;
      const bool has_name = record.GoesBy(watch_->name_);
      version_ = has_name ? record.version : INT64_MAX;
      v1::Game message;
      watch_->is_changes_only_ ? ToChangeProto(game, known_.Update(game), message)
                               : ToProto(game, message);
      ShowAs(watch_->name_, message);
      if (!has_name) {
        message.set_own_colour(own_colour_);
        const bool owes_the_end = is_running_ && !record.turn;
        return watch_->MoveOn(owes_the_end ? std::optional(message) : std::nullopt, step_ + 1);
      }
      own_colour_ = message.own_colour();
      is_running_ = record.turn.has_value();
      watch_->Send(std::move(message));
      const bool has_sequel = watch_->name_ != record.name && record.has_sequel;
      if (!is_running_ && !has_sequel) watch_->stream_->End(absl::OkStatus());
    }

    void OnEnd(const absl::Status& why) override { watch_->stream_->End(why); }

   private:
    const std::shared_ptr<GameWatch> watch_;
    const int step_;
    KnownHistory known_;  // Only if it wants changes only.
    int64_t version_ = 0;
    std::string own_colour_;
    bool is_running_ = false;  // As far as the stream has been told.
  };

  void Send(v1::Game message) {
    stream_->Send(std::move(message), is_changes_only_ ? JoinChanges : nullptr);
  }

  absl::Status Follow(const std::string& name, int step) {
    BRETT_ASSIGN_OR_RETURN(Watchers::Subscription subscription,
                           backend_.games.Watch(name, stream_->caller().owner,
                                                std::make_shared<Round>(shared_from_this(), step)));
    Keep(std::move(subscription), step);
    return absl::OkStatus();
  }

  // The game has lost the name, which is revoked or has passed on. Only in the second case may the
  // stream hear how the game ended.
  void MoveOn(std::optional<v1::Game> end, int step) {
    PostWork(backend_.workers, stream_->caller().owner, stream_,
             [this, kept = shared_from_this(), last_word = std::move(end), step]() -> absl::Status {
               BRETT_ASSIGN_OR_RETURN(const GameRecord next, IsSeatName(name_)
                                                                 ? backend_.games.FindBySeat(name_)
                                                                 : backend_.games.Find(name_));
               if (last_word) Send(*last_word);
               Keep(nullptr, step);
               return Follow(IsSeatName(name_) ? next.name : name_, step);
             });
  }

  // Keeps the subscription of the latest step. The other ends outside the lock.
  void Keep(Watchers::Subscription subscription, int step) {
    const Lock lock(mutex_);
    if (step < step_) return;
    step_ = step;
    std::swap(subscription, subscription_);
  }

  const Backend& backend_;
  const std::shared_ptr<Stream<v1::Game>> stream_;
  const std::string name_;
  const bool is_changes_only_;
  Mutex mutex_;
  int step_ ABSL_GUARDED_BY(mutex_) = 0;
  Watchers::Subscription subscription_ ABSL_GUARDED_BY(mutex_);
};

class StreamReader final : public FeedReader {
 public:
  StreamReader(std::shared_ptr<Stream<v1::WatchGamesResponse>> stream, History history)
      : stream_(std::move(stream)), history_(history) {}

  bool HasRoom() override { return stream_->QueuedCount() < kStreamQueueLength; }

  void OnGame(const HostedGame& game, const std::string& token) override {
    v1::WatchGamesResponse message;
    history_ == History::kWhole ? ToProto(game, *message.mutable_game())
                                : ToChangeProto(game, game.kept_count, *message.mutable_game());
    Send(std::move(message), token);
  }

  void OnRemoval(const std::string& name, const std::string& token) override {
    v1::WatchGamesResponse message;
    message.set_removed_name(name);
    Send(std::move(message), token);
  }

  void OnEnd(const absl::Status& why) override { stream_->End(why); }

 private:
  void Send(v1::WatchGamesResponse message, const std::string& token) {
    message.set_resume_token(token);
    stream_->Send(std::move(message));
  }

  const std::shared_ptr<Stream<v1::WatchGamesResponse>> stream_;
  const History history_;
};

}  // namespace

void StartWatch(const Backend& backend, const std::shared_ptr<Stream<v1::Game>>& stream,
                const v1::WatchGameRequest& request) {
  PostWork(
      backend.workers, stream->Payer(), stream,
      [watch = std::make_shared<GameWatch>(backend, stream, request)] { return watch->Begin(); });
}

void StartWatch(const Backend& backend,
                const std::shared_ptr<Stream<v1::WatchGamesResponse>>& stream,
                const v1::WatchGamesRequest& request) {
  const absl::StatusOr<GameFilter> filter = FilterOf(request);
  if (!filter.ok()) return stream->End(filter.status());
  const FeedRequest feed = {stream->caller().owner, *filter, request.resume_token(),
                            request.changes_only() ? History::kRecent : History::kWhole,
                            request.with_removals()};
  PostWork(backend.workers, feed.owner, stream, [&backend, stream, feed]() -> absl::Status {
    BRETT_ASSIGN_OR_RETURN(
        Feeds::Subscription subscription,
        backend.games.WatchAll(feed, std::make_shared<StreamReader>(stream, feed.history)));
    stream->KeepUntilClosed(std::move(subscription));
    return absl::OkStatus();
  });
}

}  // namespace brett::daemon
