// One gRPC call, unary or streaming, with its messages as bytes.
#pragma once

#include <grpcpp/channel.h>
#include <grpcpp/generic/generic_stub.h>

#include <chrono>
#include <memory>
#include <optional>
#include <string>

namespace brett::web {

// For one thread at a time. Destroying it cancels the call.
class RawCall {
 public:
  // `path` is "/package.Service/Method". `authorization` may be empty.
  RawCall(const std::shared_ptr<grpc::Channel>& channel, const std::string& path,
          const std::string& authorization, const std::string& request,
          std::chrono::system_clock::time_point deadline);
  RawCall(const RawCall&) = delete;
  ~RawCall();

  // The next message; none if `patience` runs out or the call has ended.
  std::optional<std::string> Read(std::chrono::milliseconds patience);
  // Present once it has ended.
  const std::optional<grpc::Status>& status() const { return status_; }

 private:
  // Whether the one operation under way went well.
  bool Await();
  void Finish();

  grpc::ClientContext context_;
  grpc::CompletionQueue queue_;
  std::unique_ptr<grpc::GenericClientAsyncReaderWriter> stream_;
  grpc::ByteBuffer incoming_;
  bool is_reading_ = false;
  std::optional<grpc::Status> status_;
};

}  // namespace brett::web
