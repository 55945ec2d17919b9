// The gateway's calls to the daemon.
#pragma once

#include <condition_variable>
#include <list>
#include <string>

#include "adapters/client/connection.h"
#include "adapters/web/raw_call.h"
#include "base/mutex.h"
#include "serving/http/messages.h"

namespace brett::web {

// Thread-safe. No method but Stop waits.
class Gateway {
 public:
  using OnReply = std::function<void(const grpc::Status& status, std::string reply)>;

  explicit Gateway(const client::Connection& connection) : connection_(connection) {}
  ~Gateway() { Stop(); }

  // Calls order.on_end in any case. If there is an `exchange`, the call ends when its caller
  // leaves.
  void Forward(RawCall::Order order, HttpExchange* exchange);
  // The same for a unary method, with `on_reply` in place of the order's callbacks.
  void Call(RawCall::Order order, HttpExchange* exchange, OnReply on_reply);

  // Tells whether the daemon would take a call with this Authorization header.
  void CheckCaller(const std::string& authorization,
                   std::function<void(const grpc::Status&)> on_known);
  // Tells whether the daemon answers, and says that it is serving.
  void CheckHealth(std::function<void(const grpc::Status&)> on_known);

  // Ends the calls under way, and refuses new ones.
  void Stop();

 private:
  const client::Connection& connection_;
  Mutex mutex_;
  std::condition_variable call_gone_;
  std::list<std::weak_ptr<RawCall>> calls_ ABSL_GUARDED_BY(mutex_);
  int stream_count_ ABSL_GUARDED_BY(mutex_) = 0;
  bool is_stopping_ ABSL_GUARDED_BY(mutex_) = false;
};

}  // namespace brett::web
