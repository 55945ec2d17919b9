#include "adapters/web/raw_call.h"

#include <vector>

namespace brett::web {

void RawCall::Start(const std::shared_ptr<RawCall>& call,
                    const std::shared_ptr<grpc::Channel>& channel) {
  const Order& order = call->order_;
  call->self_ = call;
  if (!order.authorization.empty())
    call->context_.AddMetadata("authorization", order.authorization);
  call->context_.set_deadline(order.deadline);
  const grpc::Slice bytes(order.request);
  call->outgoing_ = grpc::ByteBuffer(&bytes, 1);
  if (order.is_unary) {
    grpc::GenericStub(channel).UnaryCall(&call->context_, order.path, {}, &call->outgoing_,
                                         &call->incoming_,
                                         [own = call.get()](const grpc::Status& status) {
                                           if (status.ok())
                                             own->order_.on_message(own->Incoming(), nullptr);
                                           own->OnDone(status);
                                         });
    return;
  }
  call->EndAtDeadline();
  grpc::GenericStub(channel).PrepareBidiStreamingCall(&call->context_, order.path, {}, call.get());
  // Or gRPC would end the call while a message is held, with nothing being read.
  call->AddHold();
  call->StartWriteLast(&call->outgoing_, {});
  call->StartRead(&call->incoming_);
  call->StartCall();
}

// A daemon in this process is told of the deadline, but gRPC does not hold it to that.
void RawCall::EndAtDeadline() {
  if (order_.deadline == std::chrono::system_clock::time_point::max()) return;
  alarm_.emplace().Set(order_.deadline, [under_way = std::weak_ptr(self_)](bool is_due) {
    const std::shared_ptr<RawCall> alive = is_due ? under_way.lock() : nullptr;
    if (alive == nullptr) return;
    alive->is_late_ = true;
    alive->Cancel();
  });
}

void RawCall::Cancel() {
  is_cancelled_ = true;
  context_.TryCancel();
  ReadOn();
}

std::string RawCall::Incoming() const {
  std::vector<grpc::Slice> slices;
  (void)incoming_.Dump(&slices);
  std::string message;
  for (const grpc::Slice& slice : slices) message.append(slice.begin(), slice.end());
  return message;
}

void RawCall::OnReadDone(bool ok) {
  if (!ok) return RemoveHold();
  const std::shared_ptr<void> held(nullptr, [call = std::weak_ptr(self_)](void* /*none*/) {
    if (const std::shared_ptr<RawCall> alive = call.lock()) alive->ReadOn();
  });
  is_held_ = true;
  if (!is_cancelled_) order_.on_message(Incoming(), held);
}

void RawCall::ReadOn() {
  if (is_held_.exchange(false)) StartRead(&incoming_);
}

void RawCall::OnDone(const grpc::Status& status) {
  const std::shared_ptr<RawCall> last = std::move(self_);
  if (is_late_) return order_.on_end({grpc::DEADLINE_EXCEEDED, "the deadline has passed"});
  order_.on_end(is_cancelled_ ? grpc::Status::CANCELLED : status);
}

}  // namespace brett::web
