#include "adapters/web/raw_call.h"

#include <vector>

namespace brett::web {

RawCall::RawCall(const std::shared_ptr<grpc::Channel>& channel, const std::string& path,
                 const std::string& authorization, const std::string& request,
                 std::chrono::system_clock::time_point deadline) {
  if (!authorization.empty()) context_.AddMetadata("authorization", authorization);
  context_.set_deadline(deadline);
  stream_ = grpc::GenericStub(channel).PrepareCall(&context_, path, &queue_);
  stream_->StartCall(this);
  if (!Await()) {
    Finish();
    return;
  }
  const grpc::Slice bytes(request);
  stream_->WriteLast(grpc::ByteBuffer(&bytes, 1), grpc::WriteOptions(), this);
  Await();  // If it failed, so does the first read.
}

RawCall::~RawCall() {
  if (!status_) {
    context_.TryCancel();
    if (is_reading_) Await();
    Finish();
  }
  queue_.Shutdown();
  Await();
}

std::optional<std::string> RawCall::Read(std::chrono::milliseconds patience) {
  if (status_) return std::nullopt;
  if (!is_reading_) stream_->Read(&incoming_, this);
  void* tag = nullptr;
  bool ok = false;
  is_reading_ = queue_.AsyncNext(&tag, &ok, std::chrono::system_clock::now() + patience) ==
                grpc::CompletionQueue::TIMEOUT;
  if (is_reading_) return std::nullopt;
  if (!ok) {
    Finish();
    return std::nullopt;
  }
  std::vector<grpc::Slice> slices;
  (void)incoming_.Dump(&slices);
  std::string message;
  for (const grpc::Slice& slice : slices) message.append(slice.begin(), slice.end());
  return message;
}

bool RawCall::Await() {
  void* tag = nullptr;
  bool ok = false;
  return queue_.Next(&tag, &ok) && ok;
}

void RawCall::Finish() {
  stream_->Finish(&status_.emplace(), this);
  Await();
}

}  // namespace brett::web
