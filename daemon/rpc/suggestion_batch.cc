#include "daemon/rpc/suggestion_batch.h"

#include <map>
#include <mutex>
#include <set>

namespace brett::daemon {
namespace {

constexpr size_t kMaxUnreadResults = 256;
// A write costs a good part of a short search, so results wait a moment for each other.
constexpr size_t kResultsPerWrite = 64;
constexpr Duration kPauseForResults = std::chrono::milliseconds(10);
constexpr Duration kPauseForRoom = std::chrono::milliseconds(10);

// Whether the daemon merely had no room for it just now.
bool IsWantOfRoom(const absl::Status& status) {
  const std::string reason = DetailOf(status).reason;
  return reason == "TOO_MANY_SEARCHES" || reason == "TOO_MANY_CALLS" || reason == "STORE_BUSY";
}

class Batch : public std::enable_shared_from_this<Batch> {
 public:
  Batch(const Backend& backend, std::shared_ptr<BatchStream> stream,
        const v1::BatchSuggestMovesRequest& request, Asker asker)
      : backend_(backend),
        stream_(std::move(stream)),
        asker_(std::move(asker)),
        request_(&request) {}

  // Starts as many searches as there is room for. A worker thus begins its own next one.
  void Advance() {
    // A bad request ends within Begin, and a long run of them must not fill the stack.
    thread_local const Batch* advancing = nullptr;
    if (advancing == this) return;
    const Batch* const outer = std::exchange(advancing, this);
    Lock lock(mutex_);
    while (request_ != nullptr && !is_unread_ && !is_refused_ && HasWaiting() &&
           std::ssize(running_) < backend_.suggester.SlotCount()) {
      if (stream_->QueuedCount() >= kMaxUnreadResults) {
        is_unread_ = true;
        lock.unlock();
        stream_->OnDrained([batch = shared_from_this()] { batch->Lift(&Batch::is_unread_); });
      } else {
        const int index =
            refused_.empty() ? next_index_++ : refused_.extract(refused_.begin()).value();
        const v1::SuggestMoveRequest request = request_->requests(index);
        const auto item = running_[index] =
            std::make_shared<Item>(shared_from_this(), index, request.tag());
        lock.unlock();
        Begin(item, request);
      }
      lock.lock();
    }
    advancing = outer;
    const bool is_done = request_ != nullptr && !HasWaiting() && running_.empty();
    lock.unlock();
    if (is_done) End(absl::OkStatus());
  }

  // For when the stream is closed.
  void Stop() {
    Lock lock(mutex_);
    request_ = nullptr;
    const std::map<int, std::shared_ptr<Item>> running = std::exchange(running_, {});
    lock.unlock();
    for (const auto& [index, item] : running) item->End(absl::CancelledError());
  }

 private:
  class Item final : public Errand {
   public:
    Item(std::shared_ptr<Batch> batch, int index, const std::string& tag)
        : batch_(std::move(batch)), index_(index), tag_(tag.size() <= kMaxTagBytes ? tag : "") {}

    void End(const absl::Status& status) override { Finish(status); }

    void Finish(absl::StatusOr<v1::SuggestMoveResponse> result) {
      if (has_ended_.exchange(true)) return;
      Close();
      batch_->OnResult(index_, tag_, std::move(result));
    }

   private:
    const std::shared_ptr<Batch> batch_;
    const int index_;
    const std::string tag_;
    std::atomic<bool> has_ended_ = false;
  };

  bool HasWaiting() const ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_) {
    return !refused_.empty() || next_index_ < request_->requests_size();
  }

  void Begin(const std::shared_ptr<Item>& item, const v1::SuggestMoveRequest& request) {
    const auto start = [&backend = backend_, item](SuggestionTask task, Playthrough game) {
      return StartSearch(
          backend, std::move(task), std::move(game), /*wants_interims=*/false,
          [item](v1::SuggestMoveResponse result) { item->Finish(std::move(result)); });
    };
    Launch(backend_, item, asker_).Run(request, TaskFor(request, asker_), start);
  }

  void OnResult(int index, const std::string& tag, absl::StatusOr<v1::SuggestMoveResponse> result) {
    // A search that was cut short is no answer to what was asked.
    if (result.ok() && result->stop_reason() == v1::STOP_REASON_SHUTDOWN) result = Stopping();
    if (DetailOf(result.status()).reason == "STOPPING") return End(result.status());
    if (IsWantOfRoom(result.status())) return TryLater(index);

    v1::BatchSuggestMovesResponse message;
    message.set_index(index);
    message.set_tag(tag);
    if (result.ok()) {
      result->set_tag(tag);
      *message.mutable_response() = *std::move(result);
    } else {
      ToProto(result.status(), *message.mutable_error());
    }
    Lock lock(mutex_);
    unsent_.push_back(std::move(message));
    const size_t unsent_count = unsent_.size();
    lock.unlock();
    if (unsent_count == 1)
      AfterPause(kPauseForResults, stream_, [batch = shared_from_this()] { batch->Write(); });
    if (unsent_count >= kResultsPerWrite) Write();
    lock.lock();
    running_.erase(index);
    is_refused_ = false;
    lock.unlock();
    Advance();
  }

  void Write() {
    // Held while sending, so that the end of the stream overtakes no result.
    const std::lock_guard writing(write_mutex_);
    Lock lock(mutex_);
    std::vector<v1::BatchSuggestMovesResponse> results = std::exchange(unsent_, {});
    lock.unlock();
    stream_->SendAll(std::move(results));
  }

  void End(const absl::Status& status) {
    Write();
    stream_->End(status);
  }

  // The end of one of its own searches makes room. If it has none, it must look again.
  void TryLater(int index) {
    Lock lock(mutex_);
    running_.erase(index);
    refused_.insert(index);
    is_refused_ = true;
    const bool has_none = running_.empty();
    lock.unlock();
    if (has_none)
      AfterPause(kPauseForRoom, stream_,
                 [batch = shared_from_this()] { batch->Lift(&Batch::is_refused_); });
  }

  void Lift(bool Batch::*hindrance) {
    Lock lock(mutex_);
    this->*hindrance = false;
    lock.unlock();
    Advance();
  }

  const Backend& backend_;
  const std::shared_ptr<BatchStream> stream_;
  const Asker asker_;
  std::recursive_mutex write_mutex_;  // gRPC may call back on the thread that sends.
  Mutex mutex_;
  std::vector<v1::BatchSuggestMovesResponse> unsent_ ABSL_GUARDED_BY(mutex_);
  const v1::BatchSuggestMovesRequest* request_ ABSL_GUARDED_BY(mutex_);  // Null once it is closed.
  int next_index_ ABSL_GUARDED_BY(mutex_) = 0;
  std::set<int> refused_ ABSL_GUARDED_BY(mutex_);
  std::map<int, std::shared_ptr<Item>> running_ ABSL_GUARDED_BY(mutex_);
  // What keeps it from starting more.
  bool is_unread_ ABSL_GUARDED_BY(mutex_) = false;
  bool is_refused_ ABSL_GUARDED_BY(mutex_) = false;
};

}  // namespace

absl::Status SuggestionBatches::Start(const std::shared_ptr<BatchStream>& stream,
                                      const v1::BatchSuggestMovesRequest& request, Asker asker) {
  BRETT_RETURN_IF_ERROR(stream->admission());
  if (request.requests_size() > kMaxRequests)
    return InvalidField("requests", absl::StrCat("a batch holds at most ", kMaxRequests));
  const std::string caller = asker.requester.name;
  {
    const Lock lock(mutex_);
    if (!open_.MayTake(caller)) {
      return WithDetail(absl::ResourceExhaustedError("too many batches are open; try again soon"),
                        {.reason = "TOO_MANY_SEARCHES"});
    }
    open_.Take(caller);
  }
  // The deadline ends the whole call, and hurries no search.
  asker.deadline = TimePoint::max();
  const auto batch = std::make_shared<Batch>(backend_, stream, request, std::move(asker));
  stream->OnClose([this, batch, caller] {
    batch->Stop();
    const Lock lock(mutex_);
    open_.Release(caller);
  });
  batch->Advance();
  return absl::OkStatus();
}

}  // namespace brett::daemon
