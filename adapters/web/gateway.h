// POST /brett.v1.Service/Method: any method of the API, in protobuf's JSON.
#pragma once

#include <httplib.h>

#include <atomic>
#include <string>

#include "adapters/client/connection.h"

namespace brett::web {

// Thread-safe.
class Gateway {
 public:
  // Each takes one of the server's threads, and the rest must be left for quick calls.
  static constexpr int kMaxStreams = 192;

  explicit Gateway(const client::Connection& connection) : connection_(connection) {}

  // A stream is answered with server-sent events.
  void Answer(const httplib::Request& request, const std::string& body,
              httplib::Response& response);

  // Whether the daemon would take a call from the sender of `request`.
  grpc::Status CheckCaller(const httplib::Request& request);

  // Ends the calls under way.
  void Stop() { is_stopping_ = true; }

 private:
  struct Exchange;

  grpc::Status Begin(const httplib::Request& request, const std::string& path,
                     const std::string& body, Exchange& exchange);
  bool SendEvents(Exchange& exchange, httplib::DataSink& sink);

  const client::Connection& connection_;
  std::atomic<int> stream_count_ = 0;
  std::atomic<bool> is_stopping_ = false;
};

}  // namespace brett::web
