// A server stream that any thread can write to without ever waiting for the reader.
#pragma once

#include <grpcpp/support/server_callback.h>

#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <utility>

namespace brett::daemon {

// Each message must outdate those before it: for a slow reader, the oldest are dropped.
template <class Message>
class Stream final : public grpc::ServerWriteReactor<Message> {
 public:
  // The stream stays alive at least until gRPC is done with it.
  static std::shared_ptr<Stream> Create(size_t queue_length) {
    auto stream = std::make_shared<Stream>();
    stream->self_ = stream;
    stream->queue_length_ = queue_length;
    return stream;
  }

  // `cleanup` runs once the call is over, however it ended. Set it before gRPC gets the stream.
  void OnClose(std::function<void()> cleanup) { cleanup_ = std::move(cleanup); }

  // A message is dropped if the stream is ending, or has already had one of this `rank` or higher.
  void Send(Message message, int64_t rank) {
    std::unique_lock lock(mutex_);
    if (end_ || rank <= rank_) return;
    rank_ = rank;
    if (queue_.size() == queue_length_) queue_.pop_front();
    queue_.push_back(std::move(message));
    Advance(std::move(lock));
  }

  // Ends the call once the queue is written. Only the first status counts.
  void End(grpc::Status status) {
    std::unique_lock lock(mutex_);
    if (!end_) end_ = std::move(status);
    Advance(std::move(lock));
  }

  void OnWriteDone(bool ok) override {
    std::unique_lock lock(mutex_);
    busy_ = false;
    if (!ok) {
      queue_.clear();
      end_ = grpc::Status::CANCELLED;
    }
    Advance(std::move(lock));
  }

  void OnCancel() override { End(grpc::Status::CANCELLED); }

  void OnDone() override {
    const std::shared_ptr<Stream> self = std::move(self_);
    if (cleanup_) std::exchange(cleanup_, nullptr)();
  }

 private:
  // Calls gRPC without the lock, in case it calls back on this thread.
  void Advance(std::unique_lock<std::mutex> lock) {
    if (busy_) return;
    if (!queue_.empty()) {
      busy_ = true;
      writing_ = std::move(queue_.front());
      queue_.pop_front();
      lock.unlock();
      this->StartWrite(&writing_);
    } else if (end_) {
      busy_ = true;  // For good.
      const grpc::Status status = *end_;
      lock.unlock();
      this->Finish(status);
    }
  }

  std::shared_ptr<Stream> self_;
  std::function<void()> cleanup_;
  size_t queue_length_ = 0;
  std::mutex mutex_;
  std::deque<Message> queue_;
  Message writing_;
  int64_t rank_ = -1;
  bool busy_ = false;
  std::optional<grpc::Status> end_;
};

}  // namespace brett::daemon
