#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "adapters/client/client.h"
#include "adapters/web/api_messages.h"
#include "adapters/web/dialect.h"
#include "adapters/web/replies.h"
#include "base/text.h"
#include "brett/v1/game_service.pb.h"

namespace brett::web {
namespace {

constexpr const char* kEventStream = "text/event-stream";
constexpr const char* kIdOfTheEnd = "end";

class JsonDialect : public Dialect {
 public:
  grpc::Status ReadRequest(const HttpRequest& request,
                           google::protobuf::Message& message) const override {
    return ReadJson(request.body, message);
  }

  HttpReply Refuse(const grpc::Status& status) const override { return ReplyOf(status); }

  HttpReply Reply(const Type& type, const std::string& message) const override {
    return {200, "application/json", client::JsonOf(*NewMessage(type, message)) + "\n"};
  }

  // The comment lets the page tell a quiet game from a dead connection.
  HttpReply StreamHead() const override { return {200, kEventStream, ":\n\n"}; }

  std::string Event(const Type& type, const std::string& message) const override {
    return "data: " + client::JsonOf(*NewMessage(type, message)) + "\n\n";
  }

  std::string Ending(const grpc::Status& status) const override {
    return status.ok() ? "event: end\ndata: {}\n\n"
                       : "event: error\ndata: " + ErrorJson(status) + "\n\n";
  }
};

class EventSourceDialect final : public JsonDialect {
 public:
  explicit EventSourceDialect(const HttpRequest& head)
      : wants_events_(absl::StrContains(head.Header("accept"), kEventStream)) {}

  grpc::Status ReadRequest(const HttpRequest& request,
                           google::protobuf::Message& message) const override {
    absl::Status status = CheckNoRepeats(request);
    for (const auto& [name, value] : request.parameters)
      status.Update(SetField(name, value, message));
    // It overrules the address's own token, since an EventSource comes back to the same address.
    const std::string last_id = request.Header("last-event-id");
    if (!last_id.empty() && message.GetDescriptor() == v1::WatchGamesRequest::descriptor())
      status.Update(SetField("resume_token", last_id, message));
    return status.ok() ? grpc::Status::OK : BadQuery(status);
  }

  // After any status but 200, an EventSource gives up for good.
  HttpReply Refuse(const grpc::Status& status) const override {
    const bool may_pass =
        status.error_code() == grpc::UNAVAILABLE || status.error_code() == grpc::RESOURCE_EXHAUSTED;
    return wants_events_ && may_pass ? HttpReply{200, kEventStream, Ending(status)}
                                     : ReplyOf(status);
  }

  std::string Event(const Type& type, const std::string& message) const override {
    v1::WatchGamesResponse change;
    if (&type != v1::WatchGamesResponse::descriptor() || !change.ParseFromString(message))
      return JsonDialect::Event(type, message);
    return absl::StrCat("id: ", Printable(change.resume_token()),
                        "\ndata: ", client::JsonOf(change), "\n\n");
  }

  std::string Ending(const grpc::Status& status) const override {
    return (status.ok() ? absl::StrCat("id: ", kIdOfTheEnd, "\n") : "") +
           JsonDialect::Ending(status);
  }

 private:
  const bool wants_events_;
};

}  // namespace

std::unique_ptr<Dialect> NewJsonDialect() { return std::make_unique<JsonDialect>(); }

std::unique_ptr<Dialect> NewEventSourceDialect(const HttpRequest& head) {
  return std::make_unique<EventSourceDialect>(head);
}

bool HasSeenTheEnd(const HttpRequest& head) { return head.Header("last-event-id") == kIdOfTheEnd; }

}  // namespace brett::web
