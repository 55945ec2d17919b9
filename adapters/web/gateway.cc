#include "adapters/web/gateway.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "adapters/web/replies.h"

namespace brett::web {
namespace {

constexpr int kMaxStreams = 10'000;
// An endless search then gives its best result so far.
constexpr auto kUnaryTime = std::chrono::minutes(5);
constexpr auto kTimeForHealth = std::chrono::seconds(2);

grpc::Status GatewayStopping() {
  return Refusal(grpc::UNAVAILABLE, "STOPPING", "the gateway is stopping");
}

}  // namespace

void Gateway::Call(RawCall::Order order, HttpExchange* exchange, OnReply on_reply) {
  const auto reply = std::make_shared<std::string>();
  order.deadline = std::min(order.deadline, std::chrono::system_clock::now() + kUnaryTime);
  order.on_message = [reply](std::string message, const std::shared_ptr<void>& /*held*/) {
    *reply = std::move(message);
  };
  order.on_end = [reply, then = std::move(on_reply)](const grpc::Status& status) {
    then(status, std::move(*reply));
  };
  order.is_unary = true;
  Forward(std::move(order), exchange);
}

void Gateway::CheckCaller(const std::string& authorization,
                          std::function<void(const grpc::Status&)> on_known) {
  Call({"/brett.v1.RulesService/ListGameTypes", authorization}, nullptr,
       [then = std::move(on_known)](const grpc::Status& status, const std::string& /*reply*/) {
         then(status);
       });
}

void Gateway::CheckHealth(std::function<void(const grpc::Status&)> on_known) {
  // A daemon in this process is as well as the process, and has no health service.
  if (connection_.hosted() != nullptr) return on_known(grpc::Status::OK);
  // A HealthCheckResponse with the status SERVING.
  constexpr const char* kServing = "\x08\x01";
  Call({.path = "/grpc.health.v1.Health/Check",
        .deadline = std::chrono::system_clock::now() + kTimeForHealth},
       nullptr, [then = std::move(on_known)](const grpc::Status& status, const std::string& reply) {
         if (status.ok() && reply == kServing) return then(status);
         // Anybody may ask, so the daemon's address in gRPC's message is not passed on.
         then(Refusal(grpc::UNAVAILABLE, "NOT_SERVING",
                      status.ok() ? "the daemon is not serving" : "the daemon does not answer"));
       });
}

void Gateway::Forward(RawCall::Order order, HttpExchange* exchange) {
  const bool is_stream = !order.is_unary;
  grpc::Status refusal;
  if (order.authorization.size() > 4096 ||
      !std::ranges::all_of(order.authorization, absl::ascii_isprint)) {
    refusal =
        Refusal(grpc::UNAUTHENTICATED, "UNKNOWN_TOKEN", "the Authorization header is no token");
  }
  Lock lock(mutex_);
  if (is_stream && stream_count_ == kMaxStreams) {
    refusal = Refusal(grpc::RESOURCE_EXHAUSTED, "TOO_MANY_STREAMS",
                      absl::StrCat(kMaxStreams, " streams are open, which is the gateway's limit"));
  }
  if (is_stopping_) refusal = GatewayStopping();
  if (!refusal.ok()) {
    lock.unlock();
    return order.on_end(refusal);
  }

  // Only Stop and a caller who has left cancel a call.
  order.on_end = [on_end = std::move(order.on_end)](const grpc::Status& status) {
    on_end(status.error_code() == grpc::CANCELLED && status.error_message().empty()
               ? GatewayStopping()
               : client::WithLossAsUnavailable(status));
  };
  stream_count_ += is_stream ? 1 : 0;
  const auto place = calls_.emplace(calls_.end());
  // It counts until it is destroyed, since it holds the channel and the exchange that long.
  std::shared_ptr<RawCall> call(new RawCall(std::move(order)),
                                [this, place, is_stream](RawCall* ended) {
                                  delete ended;
                                  const Lock leaving(mutex_);
                                  stream_count_ -= is_stream ? 1 : 0;
                                  calls_.erase(place);
                                  call_gone_.notify_all();
                                });
  *place = call;
  lock.unlock();
  if (exchange != nullptr) {
    exchange->OnAbandoned([under_way = std::weak_ptr(call)] {
      if (const std::shared_ptr<RawCall> alive = under_way.lock()) alive->Cancel();
    });
  }
  RawCall::Start(call, connection_.channel());
}

void Gateway::Stop() {
  Lock lock(mutex_);
  is_stopping_ = true;
  const std::list<std::weak_ptr<RawCall>> calls = calls_;
  lock.unlock();
  for (const std::weak_ptr<RawCall>& call : calls) {
    if (const std::shared_ptr<RawCall> alive = call.lock()) alive->Cancel();
  }
  lock.lock();
  while (!calls_.empty()) call_gone_.wait(lock);
}

}  // namespace brett::web
