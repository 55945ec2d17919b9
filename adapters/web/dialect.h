// The ways in which a call of the API travels over HTTP.
#pragma once

#include <google/protobuf/descriptor.h>
#include <google/protobuf/message.h>
#include <grpcpp/support/status.h>

#include <memory>
#include <optional>
#include <string>

#include "serving/http/messages.h"

namespace brett::web {

// Thread-safe. Its messages are the bytes that the daemon has sent, of the type given.
class Dialect {
 public:
  using Type = google::protobuf::Descriptor;

  virtual ~Dialect() = default;

  virtual grpc::Status ReadRequest(const HttpRequest& request,
                                   google::protobuf::Message& message) const = 0;

  // These two are whole replies.
  virtual HttpReply Refuse(const grpc::Status& status) const = 0;
  virtual HttpReply Reply(const Type& type, const std::string& message) const = 0;

  // A stream is its head, a text for each message, and one for how it ended.
  virtual HttpReply StreamHead() const = 0;
  virtual std::string Event(const Type& type, const std::string& message) const = 0;
  virtual std::string Ending(const grpc::Status& status) const = 0;
};

// A POST of protobuf's JSON. A stream is server-sent events.
std::unique_ptr<Dialect> NewJsonDialect();

// A GET with the request in its query, and events that a browser's EventSource can resume.
std::unique_ptr<Dialect> NewEventSourceDialect(const HttpRequest& head);
// Whether an EventSource has come back after the end of its stream, as it always does.
bool HasSeenTheEnd(const HttpRequest& head);

// gRPC-Web, if the content type says so, and otherwise null.
std::unique_ptr<Dialect> NewGrpcWebDialect(const HttpRequest& head);

}  // namespace brett::web
