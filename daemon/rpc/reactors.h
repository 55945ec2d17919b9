// The two shapes of an open call. Any thread can answer one, without ever waiting for the caller.
#pragma once

#include <grpcpp/support/server_callback.h>

#include <atomic>
#include <deque>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "base/mutex.h"
#include "daemon/rpc/call.h"

namespace brett::daemon {

// For streams in which a slow reader needs only the latest.
inline constexpr size_t kStreamQueueLength = 16;

// The `arguments` are the last of the reactor's constructor.
template <class Reactor>
std::shared_ptr<Reactor> Open(const Backend& backend, const grpc::CallbackServerContext* context,
                              const char* method, const auto&... arguments) {
  auto call = std::make_shared<Reactor>(backend, *context, method, arguments...);
  OpenCall::Begin(call, backend.gate, *context);
  return call;
}

// Its one message is the last.
template <class Message>
class Unary final : public OpenCall, public grpc::ServerUnaryReactor {
 public:
  Unary(const Backend& backend, const grpc::ServerContextBase& context, const char* method,
        Message* response)
      : OpenCall(backend, context, method), response_(response) {}

  void Answer(Message message) {
    if (has_ended_.exchange(true)) return;
    *response_ = std::move(message);
    Finish(Conclude(absl::OkStatus()));
  }

  void End(const absl::Status& status) override {
    if (!has_ended_.exchange(true)) Finish(Conclude(status));
  }

  void OnCancel() override { End(absl::CancelledError()); }
  void OnDone() override { Close(); }

 private:
  Message* const response_;
  std::atomic<bool> has_ended_ = false;
};

// For a slow reader, the oldest messages are dropped. Each must outdate those before it, unless
// `Send` is told how to carry over what a dropped one said.
template <class Message>
class Stream final : public OpenCall, public grpc::ServerWriteReactor<Message> {
 public:
  Stream(const Backend& backend, const grpc::ServerContextBase& context, const char* method,
         size_t queue_length, const std::string& name = "")
      : OpenCall(backend, context, method, name), queue_length_(queue_length) {}

  // A message is dropped if the stream is ending.
  void Send(Message message, void (*carry_over)(const Message& dropped, Message& next) = nullptr) {
    Lock lock(mutex_);
    if (end_) return;
    queue_.push_back(std::move(message));
    if (queue_.size() > queue_length_) {
      if (carry_over != nullptr) carry_over(queue_[0], queue_[1]);
      queue_.pop_front();
    }
    Advance(lock);
  }

  // For a stream that drops nothing.
  void SendAll(std::vector<Message> messages) {
    Lock lock(mutex_);
    if (end_) return;
    std::ranges::move(messages, std::back_inserter(queue_));
    Advance(lock);
  }

  // Ends the call once the queue is written.
  void End(const absl::Status& status) override {
    Lock lock(mutex_);
    if (!end_) end_ = status;
    Advance(lock);
  }

  // For a sender that waits for its reader, so that nothing is dropped.
  size_t QueuedCount() {
    const Lock lock(mutex_);
    return queue_.size();
  }
  // Calls `go_on` once the queue is empty: at once, if it is.
  void OnDrained(std::function<void()> go_on) {
    Lock lock(mutex_);
    if (!queue_.empty()) {
      on_drained_ = std::move(go_on);
      return;
    }
    lock.unlock();
    go_on();
  }

  // How long a message has been waiting for the reader to make room for it.
  Duration UnreadFor() const {
    const TimePoint start = write_start_;
    return start == TimePoint::max() ? Duration::zero() : SteadyClock::now() - start;
  }

  void OnWriteDone(bool ok) override {
    Lock lock(mutex_);
    busy_ = false;
    write_start_ = TimePoint::max();
    if (!ok) {
      queue_.clear();
      end_ = absl::CancelledError();
    }
    const std::function<void()> go_on = queue_.empty() ? std::exchange(on_drained_, {}) : nullptr;
    Advance(lock);
    if (lock.owns_lock()) lock.unlock();
    if (go_on) go_on();
  }

  void OnCancel() override { End(absl::CancelledError()); }
  void OnDone() override { Close(); }

 private:
  // Calls gRPC without the lock, in case it calls back on this thread. Clang cannot follow that.
  void Advance(Lock& lock) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_) ABSL_NO_THREAD_SAFETY_ANALYSIS {
    if (busy_) return;
    if (!queue_.empty()) {
      busy_ = true;
      write_start_ = SteadyClock::now();
      writing_ = std::move(queue_.front());
      queue_.pop_front();
      // Messages that are waiting go out together. The first carries the headers, and would
      // never be done if it waited for the next.
      grpc::WriteOptions options;
      if (std::exchange(has_written_, true) && !queue_.empty()) options.set_buffer_hint();
      lock.unlock();
      this->StartWrite(&writing_, options);
    } else if (end_) {
      busy_ = true;  // For good.
      const absl::Status status = *end_;
      lock.unlock();
      this->Finish(Conclude(status));
    }
  }

  const size_t queue_length_;
  Mutex mutex_;
  std::deque<Message> queue_ ABSL_GUARDED_BY(mutex_);
  Message writing_;
  std::function<void()> on_drained_ ABSL_GUARDED_BY(mutex_);
  bool has_written_ ABSL_GUARDED_BY(mutex_) = false;
  bool busy_ ABSL_GUARDED_BY(mutex_) = false;
  std::atomic<TimePoint> write_start_ = TimePoint::max();
  std::optional<absl::Status> end_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace brett::daemon
