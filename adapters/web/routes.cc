#include "adapters/web/routes.h"

#include "adapters/web/api_messages.h"
#include "adapters/web/dialect.h"
#include "adapters/web/method_route.h"
#include "adapters/web/openapi/document.h"
#include "adapters/web/page_files.h"
#include "adapters/web/picture_route.h"
#include "adapters/web/record_route.h"
#include "adapters/web/replies.h"
#include "base/status.h"

namespace brett::web {
namespace {

constexpr const char* kHealthPath = "/healthz";
constexpr const char* kPicturePath = "/picture.svg";

bool IsReading(const HttpRequest& head) { return head.method == "GET" || head.method == "HEAD"; }

const char* MediaTypeOf(const std::string& name) {
  if (name.ends_with(".js")) return "text/javascript; charset=utf-8";
  if (name.ends_with(".css")) return "text/css; charset=utf-8";
  return name.ends_with(".svg") ? "image/svg+xml" : "text/html; charset=utf-8";
}

HttpReply AnswerWithFile(const std::string& path) {
  if (path == "/openapi.json") return {200, "application/json", OpenApiDocument()};
  const auto file = PageFiles().find(path == "/" ? "index.html" : path.substr(1));
  if (file != PageFiles().end()) return {200, MediaTypeOf(file->first), std::string(file->second)};
  return ReplyOf(
      Refusal(grpc::NOT_FOUND, "UNKNOWN_ROUTE", "the page is at /, and the API takes POST"));
}

HttpReply WrongMethod(const char* allowed, absl::string_view advice) {
  HttpReply reply = ReplyOf(Refusal(grpc::INVALID_ARGUMENT, "WRONG_HTTP_METHOD", advice), 405);
  reply.headers.emplace_back("Allow", allowed);
  return reply;
}

// None if the daemon must be asked.
std::optional<HttpReply> AnswerReading(const HttpRequest& head) {
  if (head.path == kHealthPath || head.path == kPicturePath) return std::nullopt;
  const google::protobuf::MethodDescriptor* const method = FindMethod(head.path);
  if (method == nullptr) return AnswerWithFile(head.path);
  if (!IsWatch(*method))
    return WrongMethod("POST", "this method takes POST; only a watch can be had by GET");
  if (head.method == "HEAD") return WrongMethod("GET, POST", "a watch takes GET or POST");
  if (HasSeenTheEnd(head)) return HttpReply{.status = 204};
  return std::nullopt;
}

// In the form that the caller can read.
HttpReply RefusalFor(const HttpRequest& head, const grpc::Status& status, int http_status = 0) {
  const std::unique_ptr<Dialect> grpc_web = NewGrpcWebDialect(head);
  return grpc_web ? grpc_web->Refuse(status) : ReplyOf(status, http_status);
}

}  // namespace

// Any site may link to the page, and a load balancer asks for the health by whatever name it has.
// Neither takes a token or a key.
absl::Status Routes::CheckSender(const HttpRequest& head) const {
  const bool is_open = IsReading(head) && !head.headers.contains("origin") &&
                       head.path != kPicturePath && FindMethod(head.path) == nullptr;
  if (is_open && head.path == kHealthPath) return absl::OkStatus();
  BRETT_RETURN_IF_ERROR(origins_.CheckHost(head));
  return is_open ? absl::OkStatus() : origins_.SiteOf(head).status();
}

std::string Routes::AuthorizationFor(const HttpRequest& request) const {
  std::string given = request.Header("authorization");
  if (!given.empty() || own_authorization_.empty()) return given;
  const absl::StatusOr<Origins::Site> site = origins_.SiteOf(request);
  return site.ok() && *site == Origins::Site::kOwn ? own_authorization_ : "";
}

std::optional<HttpReply> Routes::AnswerHead(const HttpRequest& head) {
  if (const absl::Status sender = CheckSender(head); !sender.ok())
    return ReplyOf(Refusal(grpc::PERMISSION_DENIED, "FOREIGN_SITE", sender.message()));
  if (IsPreflight(head)) return AnswerPreflight(head);
  if (IsReading(head)) return AnswerReading(head);
  if (head.method == "POST" && !head.Header("content-type").starts_with("multipart/form-data"))
    return std::nullopt;
  return WrongMethod("GET, HEAD, POST", "use GET, or POST with the data itself as the body");
}

void Routes::Answer(const std::shared_ptr<HttpExchange>& exchange) {
  const HttpRequest& request = exchange->request();
  if (request.path == kHealthPath && IsReading(request)) {
    return gateway_.CheckHealth([exchange](const grpc::Status& health) {
      exchange->Finish(health.ok() ? HttpReply{200, "text/plain", "serving\n"} : ReplyOf(health),
                       "");
    });
  }
  const std::string authorization = AuthorizationFor(request);
  if (request.path == kPicturePath) return AnswerWithPicture(gateway_, exchange, authorization);
  if (!request.path.starts_with("/records"))
    return AnswerWithMethod(gateway_, exchange, authorization);
  gateway_.CheckCaller(authorization, [exchange](const grpc::Status& caller) {
    if (!caller.ok()) return exchange->Finish(ReplyOf(caller), "");
    exchange->Offload([exchange] { exchange->Finish(AnswerWithRecords(exchange->request()), ""); });
  });
}

HttpReply Routes::Refuse(Fault fault, const std::string& why) {
  if (fault.kind == Fault::Kind::kBodyTooLarge) {
    return RefusalFor(
        fault.head, Refusal(grpc::RESOURCE_EXHAUSTED, "BODY_TOO_LARGE", "a body has at most 4 MiB"),
        413);
  }
  if (fault.kind == Fault::Kind::kNoRoomForBody) {
    return RefusalFor(fault.head, Refusal(grpc::RESOURCE_EXHAUSTED, "TOO_MANY_UPLOADS",
                                          "too many large bodies are under way; try again soon"));
  }
  return RefusalFor(fault.head, Refusal(grpc::INVALID_ARGUMENT, "INVALID_BODY", why));
}

HttpHeaders Routes::HeadersFor(const HttpRequest& head) const {
  HttpHeaders headers = origins_.HeadersFor(head);
  headers.insert(
      headers.end(),
      {{"Content-Security-Policy",
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
       {"X-Content-Type-Options", "nosniff"},
       {"Referrer-Policy", "same-origin"},
       {"Cache-Control", "no-cache"}});
  return headers;
}

}  // namespace brett::web
