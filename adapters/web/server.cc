#include "adapters/web/server.h"

#include <future>
#include <iostream>

#include "adapters/web/gateway.h"
#include "adapters/web/origins.h"
#include "adapters/web/page_files.h"
#include "adapters/web/record_route.h"
#include "adapters/web/replies.h"
#include "base/text.h"
#include "serving/http/server.h"
#include "serving/signals.h"

namespace brett::web {
namespace {

constexpr int kWorkerCount = 2;

const char* MediaTypeOf(const std::string& name) {
  if (name.ends_with(".js")) return "text/javascript; charset=utf-8";
  if (name.ends_with(".css")) return "text/css; charset=utf-8";
  return name.ends_with(".svg") ? "image/svg+xml" : "text/html; charset=utf-8";
}

HttpReply AnswerWithFile(const std::string& path) {
  const auto file = PageFiles().find(path == "/" ? "index.html" : path.substr(1));
  if (file != PageFiles().end()) return {200, MediaTypeOf(file->first), std::string(file->second)};
  return ReplyOf(
      Refusal(grpc::NOT_FOUND, "UNKNOWN_ROUTE", "the page is at /, and the API takes POST"));
}

HttpHeaders HeadersOfEveryReply() {
  return {{"Content-Security-Policy",
           "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
          {"X-Content-Type-Options", "nosniff"},
          {"Referrer-Policy", "same-origin"},
          {"Cache-Control", "no-cache"}};
}

class Routes final : public HttpService {
 public:
  Routes(Gateway& gateway, std::vector<std::string> names, bool is_loopback)
      : gateway_(gateway), names_(std::move(names)), is_loopback_(is_loopback) {}

  std::optional<HttpReply> AnswerHead(const HttpRequest& head) override {
    const absl::Status origin =
        CheckOrigin(head.Header("host"), head.Header("origin"), names_, is_loopback_);
    if (!origin.ok())
      return ReplyOf(Refusal(grpc::PERMISSION_DENIED, "FOREIGN_SITE", origin.message()));
    if (head.method == "GET" || head.method == "HEAD") return AnswerWithFile(head.path);
    if (head.method == "POST" && !head.Header("content-type").starts_with("multipart/form-data"))
      return std::nullopt;
    return ReplyOf(Refusal(grpc::INVALID_ARGUMENT, "WRONG_HTTP_METHOD",
                           "use GET, or POST with the data itself as the body"),
                   405);
  }

  void Answer(const std::shared_ptr<HttpExchange>& exchange) override {
    if (!exchange->request().path.starts_with("/records")) return gateway_.Answer(exchange);
    gateway_.CheckCaller(
        exchange->request().Header("authorization"), [exchange](const grpc::Status& caller) {
          if (!caller.ok()) return exchange->Finish(ReplyOf(caller), "");
          exchange->Offload(
              [exchange] { exchange->Finish(AnswerWithRecords(exchange->request()), ""); });
        });
  }

  HttpReply Refuse(Fault fault, const std::string& why) override {
    if (fault == Fault::kBodyTooLarge) {
      return ReplyOf(
          Refusal(grpc::RESOURCE_EXHAUSTED, "BODY_TOO_LARGE", "a body has at most 4 MiB"), 413);
    }
    if (fault == Fault::kNoRoomForBody) {
      return ReplyOf(Refusal(grpc::RESOURCE_EXHAUSTED, "TOO_MANY_UPLOADS",
                             "too many large bodies are under way; try again soon"));
    }
    return ReplyOf(Refusal(grpc::INVALID_ARGUMENT, "INVALID_BODY", why));
  }

 private:
  Gateway& gateway_;
  const std::vector<std::string> names_;
  const bool is_loopback_;
};

// The daemon's rule. Only a daemon elsewhere can say whether it has tokens, and if this program has
// one of its own, that would serve everybody.
absl::StatusOr<ListenAddress> ChooseAddress(const WebOptions& options, Gateway& gateway) {
  const AccessOptions& access = options.client.host.access;
  const bool is_remote = !options.client.server.empty();
  BRETT_ASSIGN_OR_RETURN(
      ListenAddress address,
      ListenAddress::Check(options.listen, is_remote ? access.is_insecure || access.HasTls()
                                                     : MayListenWidely(access)));
  if (address.is_loopback || access.is_insecure) return address;
  const auto answer = std::make_shared<std::promise<grpc::Status>>();
  gateway.CheckCaller("", [answer](const grpc::Status& status) { answer->set_value(status); });
  const grpc::Status stranger = answer->get_future().get();
  if (stranger.error_code() == grpc::UNAUTHENTICATED) return address;
  if (!stranger.ok())
    return absl::UnavailableError("cannot ask the daemon whether it needs tokens: " +
                                  Printable(stranger.error_message()));
  return Invalid("cannot listen on ", Quote(options.listen),
                 ": anybody could use the daemon; give it --tokens and this command no token, or "
                 "else give --insecure");
}

}  // namespace

absl::Status RunServer(const WebOptions& options) {
  const Signals signals;
  RaiseDescriptorLimit();
  BRETT_ASSIGN_OR_RETURN(const auto connection, client::Connection::Open(options.client));
  Gateway gateway(*connection);
  BRETT_ASSIGN_OR_RETURN(const ListenAddress address, ChooseAddress(options, gateway));
  const AccessOptions& access = options.client.host.access;
  std::vector<std::string> names = options.host_names;
  names.push_back(address.BareHost());
  Routes routes(gateway, names, address.is_loopback);

  BRETT_ASSIGN_OR_RETURN(const auto server,
                         HttpServer::Start({address, Acceptor::Purpose::kCallers, access,
                                            HeadersOfEveryReply(), kWorkerCount},
                                           routes));
  std::cout << "listening on " << server->address().Text() << "\n" << std::flush;
  std::cerr << "Open " << (access.HasTls() ? "https://" : "http://") << server->address().Text()
            << "/ in a browser.\n";
  signals.AwaitStop([&] {
    if (connection->hosted() != nullptr) connection->hosted()->Reload();
  });
  gateway.Stop();
  return absl::OkStatus();
}

}  // namespace brett::web
