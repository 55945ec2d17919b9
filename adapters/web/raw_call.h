// One gRPC call, unary or streaming, with its messages as bytes. It holds no thread.
#pragma once

#include <grpcpp/alarm.h>
#include <grpcpp/channel.h>
#include <grpcpp/generic/generic_stub.h>

#include <atomic>
#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <string>

namespace brett::web {

// Thread-safe.
class RawCall final : grpc::ClientBidiReactor<grpc::ByteBuffer, grpc::ByteBuffer> {
 public:
  struct Order {
    std::string path;           // "/package.Service/Method".
    std::string authorization;  // May be empty.
    std::string request;
    std::chrono::system_clock::time_point deadline = std::chrono::system_clock::time_point::max();
    // Both run on gRPC's threads. The next message is read once the last copy of `held` has gone.
    std::function<void(std::string message, std::shared_ptr<void> held)> on_message;
    std::function<void(const grpc::Status&)> on_end;
    bool is_unary = false;  // Such a call costs less if it says so.
  };

  explicit RawCall(Order order) : order_(std::move(order)) {}

  // The call then keeps itself alive until it has ended.
  static void Start(const std::shared_ptr<RawCall>& call,
                    const std::shared_ptr<grpc::Channel>& channel);
  // Also before Start.
  void Cancel();

 private:
  void OnReadDone(bool ok) override;
  void OnDone(const grpc::Status& status) override;
  void EndAtDeadline();
  std::string Incoming() const;
  void ReadOn();

  Order order_;  // First, so that what its callbacks hold outlives the context.
  grpc::ClientContext context_;
  grpc::ByteBuffer outgoing_;
  grpc::ByteBuffer incoming_;
  std::atomic<bool> is_held_ = false;
  std::atomic<bool> is_cancelled_ = false;
  std::atomic<bool> is_late_ = false;
  std::optional<grpc::Alarm> alarm_;
  std::shared_ptr<RawCall> self_;
};

}  // namespace brett::web
