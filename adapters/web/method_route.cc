#include "adapters/web/method_route.h"

#include <map>

#include "absl/strings/numbers.h"
#include "absl/time/time.h"
#include "adapters/web/api_messages.h"
#include "adapters/web/dialect.h"
#include "adapters/web/replies.h"
#include "base/text.h"

namespace brett::web {
namespace {

using SharedDialect = std::shared_ptr<const Dialect>;

SharedDialect DialectOf(const HttpRequest& request) {
  if (request.method == "GET") return NewEventSourceDialect(request);
  std::unique_ptr<Dialect> grpc_web = NewGrpcWebDialect(request);
  return grpc_web ? std::move(grpc_web) : NewJsonDialect();
}

// gRPC allows eight digits, but the grpc-web client sends more for a deadline that is days away.
grpc::Status ReadTimeout(const std::string& header, RawCall::Order& order) {
  static const std::map<char, absl::Duration> units = {
      {'H', absl::Hours(1)},        {'M', absl::Minutes(1)},      {'S', absl::Seconds(1)},
      {'m', absl::Milliseconds(1)}, {'u', absl::Microseconds(1)}, {'n', absl::Nanoseconds(1)}};
  if (header.empty()) return grpc::Status::OK;
  int64_t count = 0;
  if (!units.contains(header.back()) ||
      !absl::SimpleAtoi(header.substr(0, header.size() - 1), &count) || count < 0) {
    return Refusal(grpc::INVALID_ARGUMENT, "INVALID_TIMEOUT",
                   "grpc-timeout is a whole number and one of H, M, S, m, u and n, such as 500m, "
                   "not " +
                       Quote(header));
  }
  const absl::Duration time = std::min(count * units.at(header.back()), absl::Hours(24 * 365));
  order.deadline = std::chrono::system_clock::now() + absl::ToChronoMicroseconds(time);
  return grpc::Status::OK;
}

// Has `use` take the message, on another thread if it is large.
void Convert(HttpExchange& exchange, std::string message,
             std::function<void(const std::string&)> use) {
  if (message.size() <= kSmallMessageBytes) return use(message);
  exchange.Offload([own = std::move(message), then = std::move(use)] { then(own); });
}

void AnswerAsUnary(Gateway& gateway, const std::shared_ptr<HttpExchange>& exchange,
                   const SharedDialect& dialect, const Dialect::Type& type, RawCall::Order order) {
  gateway.Call(std::move(order), exchange.get(),
               [exchange, dialect, &type](const grpc::Status& status, std::string reply) {
                 if (!status.ok()) return exchange->Finish(dialect->Refuse(status), "");
                 Convert(*exchange, std::move(reply),
                         [exchange, dialect, &type](const std::string& message) {
                           exchange->Finish(dialect->Reply(type, message), "");
                         });
               });
}

// Until the first event, a refusal can still be an HTTP status.
void AnswerAsStream(Gateway& gateway, const std::shared_ptr<HttpExchange>& exchange,
                    const SharedDialect& dialect, const Dialect::Type& type, RawCall::Order order) {
  HttpReply head = dialect->StreamHead();
  head.headers.emplace_back("X-Accel-Buffering", "no");  // For nginx.
  exchange->PrepareStream(std::move(head));
  order.on_message = [exchange, dialect, &type](std::string bytes,
                                                const std::shared_ptr<void>& held) {
    Convert(*exchange, std::move(bytes),
            [exchange, dialect, &type, held](const std::string& message) {
              exchange->Send(dialect->Event(type, message), held);
            });
  };
  order.on_end = [exchange, dialect](const grpc::Status& status) {
    if (!status.ok()) return exchange->Finish(dialect->Refuse(status), dialect->Ending(status));
    exchange->Send(dialect->Ending(status), nullptr);
    exchange->Finish({}, "");
  };
  gateway.Forward(std::move(order), exchange.get());
}

}  // namespace

void AnswerWithMethod(Gateway& gateway, const std::shared_ptr<HttpExchange>& exchange,
                      const std::string& authorization) {
  const HttpRequest& request = exchange->request();
  const SharedDialect dialect = DialectOf(request);
  const google::protobuf::MethodDescriptor* const method = FindMethod(request.path);
  if (method == nullptr) {
    // gRPC's clients know this by another code than HTTP's do.
    const grpc::Status unknown =
        Refusal(NewGrpcWebDialect(request) ? grpc::UNIMPLEMENTED : grpc::NOT_FOUND, "UNKNOWN_ROUTE",
                Quote(request.path) + " is no method; try /brett.v1.SuggestionService/SuggestMove");
    return exchange->Finish(dialect->Refuse(unknown), "");
  }
  RawCall::Order order = {request.path, authorization};
  const auto message = NewMessage(*method->input_type());
  grpc::Status read = dialect->ReadRequest(request, *message);
  if (read.ok()) read = ReadTimeout(request.Header("grpc-timeout"), order);
  if (!read.ok()) return exchange->Finish(dialect->Refuse(read), "");
  order.request = message->SerializeAsString();
  (method->server_streaming() ? AnswerAsStream : AnswerAsUnary)(
      gateway, exchange, dialect, *method->output_type(), std::move(order));
}

}  // namespace brett::web
