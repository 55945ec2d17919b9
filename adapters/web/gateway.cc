#include "adapters/web/gateway.h"

#include <google/protobuf/descriptor.h>
#include <google/protobuf/util/json_util.h>

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "adapters/client/client.h"
#include "adapters/web/raw_call.h"
#include "adapters/web/replies.h"
#include "base/text.h"
#include "brett/v1/game_service.pb.h"
#include "brett/v1/rules_service.pb.h"

namespace brett::web {
namespace {

namespace protobuf = google::protobuf;
using std::chrono::system_clock;

constexpr auto kGlance = std::chrono::milliseconds(100);
// Lets the page tell a quiet game from a dead connection.
constexpr auto kHeartbeat = std::chrono::seconds(5);
// httplib does not notice a caller who leaves before the reply, so an endless search needs an end.
constexpr auto kUnaryTime = std::chrono::minutes(5);

const protobuf::MethodDescriptor* FindMethod(const std::string& path) {
  // Naming a message of each file keeps the linker from leaving the file out.
  for (const protobuf::Descriptor* message :
       {v1::Board::descriptor(), v1::Game::descriptor(), v1::Limits::descriptor()}) {
    const protobuf::ServiceDescriptor& service = *message->file()->service(0);
    const std::string prefix = absl::StrCat("/", service.full_name(), "/");
    if (path.starts_with(prefix)) return service.FindMethodByName(path.substr(prefix.size()));
  }
  return nullptr;
}

std::unique_ptr<protobuf::Message> NewMessage(const protobuf::Descriptor* type) {
  return std::unique_ptr<protobuf::Message>(
      protobuf::MessageFactory::generated_factory()->GetPrototype(type)->New());
}

grpc::Status GatewayStopping() {
  return Refusal(grpc::UNAVAILABLE, "STOPPING", "the gateway is stopping");
}

}  // namespace

struct Gateway::Exchange {
  Exchange() = default;
  Exchange(const Exchange&) = delete;
  ~Exchange() {
    if (counted_in != nullptr) --*counted_in;
  }

  std::string Json(const std::string& bytes) const {
    const auto message = NewMessage(method->output_type());
    return message->ParseFromString(bytes) ? client::JsonOf(*message) : "{}";
  }

  const protobuf::MethodDescriptor* method = nullptr;
  std::atomic<int>* counted_in = nullptr;
  std::optional<RawCall> call;
  std::optional<std::string> first;
};

// Waits for the first message, since until then a refusal can still be an HTTP status.
grpc::Status Gateway::Begin(const httplib::Request& request, const std::string& path,
                            const std::string& body, Exchange& exchange) {
  exchange.method = FindMethod(path);
  if (exchange.method == nullptr) {
    return Refusal(grpc::NOT_FOUND, "UNKNOWN_ROUTE",
                   Quote(path) + " is no method; try /brett.v1.SuggestionService/SuggestMove");
  }
  const auto message = NewMessage(exchange.method->input_type());
  const bool is_blank = absl::StripAsciiWhitespace(body).empty();
  if (const auto read = protobuf::util::JsonStringToMessage(is_blank ? "{}" : body, message.get());
      !read.ok()) {
    return Refusal(grpc::INVALID_ARGUMENT, "INVALID_BODY",
                   absl::StrCat("the body is no ", message->GetDescriptor()->name(), " in JSON: ",
                                absl::StrReplaceAll(std::string(read.message()).substr(0, 300),
                                                    {{"\n", " "}})));
  }
  std::string authorization = request.get_header_value("Authorization");
  if (authorization.size() > 4096 || !std::ranges::all_of(authorization, absl::ascii_isprint)) {
    return Refusal(grpc::UNAUTHENTICATED, "UNKNOWN_TOKEN", "the Authorization header is no token");
  }
  if (authorization.empty()) authorization = connection_.authorization();

  const bool is_stream = exchange.method->server_streaming();
  if (is_stream) exchange.counted_in = &stream_count_;
  if (is_stream && ++stream_count_ > kMaxStreams) {
    return Refusal(grpc::RESOURCE_EXHAUSTED, "TOO_MANY_STREAMS",
                   absl::StrCat(kMaxStreams, " streams are open, which is the gateway's limit"));
  }
  RawCall& call = exchange.call.emplace(
      connection_.channel(), path, authorization, message->SerializeAsString(),
      is_stream ? system_clock::time_point::max() : system_clock::now() + kUnaryTime);
  const auto give_up = system_clock::now() + kHeartbeat;
  while (!exchange.first && !call.status() && !(is_stream && system_clock::now() > give_up)) {
    if (is_stopping_) return GatewayStopping();
    exchange.first = call.Read(kGlance);
  }
  return client::WithLossAsUnavailable(call.status().value_or(grpc::Status::OK));
}

void Gateway::Answer(const httplib::Request& request, const std::string& body,
                     httplib::Response& response) {
  const auto exchange = std::make_shared<Exchange>();
  if (const grpc::Status status = Begin(request, request.path, body, *exchange); !status.ok())
    return Refuse(response, status);
  if (exchange->method->server_streaming()) {
    return response.set_chunked_content_provider(
        "text/event-stream", [this, exchange](size_t /*offset*/, httplib::DataSink& sink) {
          return SendEvents(*exchange, sink);
        });
  }
  // Reading to the end spares the daemon a cancellation.
  exchange->call->Read(kGlance);
  response.set_content(exchange->Json(exchange->first.value_or("")) + "\n", "application/json");
}

bool Gateway::SendEvents(Exchange& exchange, httplib::DataSink& sink) {
  auto last_sent = system_clock::now();
  const auto send = [&](const std::string& text) {
    last_sent = system_clock::now();
    return sink.write(text.data(), text.size());
  };
  RawCall& call = *exchange.call;
  for (auto message = exchange.first; !call.status() && !is_stopping_;
       message = call.Read(kGlance)) {
    if (!sink.is_writable()) return false;
    if (message && !send("data: " + exchange.Json(*message) + "\n\n")) return false;
    if (system_clock::now() > last_sent + kHeartbeat && !send(":\n\n")) return false;
  }
  const grpc::Status status =
      client::WithLossAsUnavailable(call.status().value_or(GatewayStopping()));
  send(status.ok() ? "event: end\ndata: {}\n\n"
                   : "event: error\ndata: " + ErrorJson(status) + "\n\n");
  sink.done();
  return true;
}

grpc::Status Gateway::CheckCaller(const httplib::Request& request) {
  Exchange exchange;
  return Begin(request, "/brett.v1.RulesService/ListGameTypes", "", exchange);
}

}  // namespace brett::web
