#include "adapters/web/server.h"

#include <iostream>

#include "absl/strings/match.h"
#include "adapters/web/gateway.h"
#include "adapters/web/origins.h"
#include "adapters/web/page_files.h"
#include "adapters/web/record_route.h"
#include "adapters/web/replies.h"
#include "serving/http_server.h"
#include "serving/signals.h"
#include "serving/tls_files.h"

namespace brett::web {
namespace {

constexpr size_t kMaxBodyBytes = size_t{4} << 20;
constexpr size_t kServerThreads = Gateway::kMaxStreams + 64;

const char* MediaTypeOf(const std::string& name) {
  if (name.ends_with(".js")) return "text/javascript; charset=utf-8";
  if (name.ends_with(".css")) return "text/css; charset=utf-8";
  return name.ends_with(".svg") ? "image/svg+xml" : "text/html; charset=utf-8";
}

void AnswerWithFile(const httplib::Request& request, httplib::Response& response) {
  const auto file = PageFiles().find(request.path == "/" ? "index.html" : request.path.substr(1));
  if (file == PageFiles().end()) {
    return Refuse(response, Refusal(grpc::NOT_FOUND, "UNKNOWN_ROUTE",
                                    "the page is at /, and the API takes POST"));
  }
  response.set_content(file->second.data(), file->second.size(), MediaTypeOf(file->first));
}

void AnswerPost(Gateway& gateway, const httplib::Request& request, httplib::Response& response,
                const httplib::ContentReader& read) {
  // Counted here, since httplib's own limit misses bodies that are chunked or compressed.
  std::string body;
  const bool has_body =
      request.has_header("Content-Length") || request.has_header("Transfer-Encoding");
  const bool is_whole = !has_body || read([&body](const char* bytes, size_t size) {
    return body.append(bytes, size).size() <= kMaxBodyBytes;
  });
  if (body.size() > kMaxBodyBytes) {
    return Refuse(response,
                  Refusal(grpc::RESOURCE_EXHAUSTED, "BODY_TOO_LARGE", "a body has at most 4 MiB"),
                  413);
  }
  if (!is_whole)
    return Refuse(response,
                  Refusal(grpc::INVALID_ARGUMENT, "INVALID_BODY", "the body was cut short"));
  if (request.path != "/records") return gateway.Answer(request, body, response);
  if (const grpc::Status caller = gateway.CheckCaller(request); !caller.ok())
    return Refuse(response, caller);
  AnswerWithRecords(request, body, response);
}

void AddRoutes(httplib::Server& server, Gateway& gateway, const std::vector<std::string>& names,
               bool is_loopback) {
  server.set_default_headers(
      {{"Content-Security-Policy",
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
       {"X-Content-Type-Options", "nosniff"},
       {"Referrer-Policy", "same-origin"},
       {"Cache-Control", "no-cache"}});
  server.set_pre_routing_handler([=](const httplib::Request& request, httplib::Response& response) {
    const absl::Status origin = CheckOrigin(request.get_header_value("Host"),
                                            request.get_header_value("Origin"), names, is_loopback);
    if (!origin.ok()) {
      Refuse(response, Refusal(grpc::PERMISSION_DENIED, "FOREIGN_SITE", origin.message()));
    } else if ((request.method == "GET" || request.method == "HEAD") &&
               request.path.starts_with('/')) {
      AnswerWithFile(request, response);
    } else if (request.method != "POST" || request.is_multipart_form_data() ||
               request.path.find_first_of("\r\n") != std::string::npos) {
      Refuse(response,
             Refusal(grpc::INVALID_ARGUMENT, "WRONG_HTTP_METHOD",
                     "use GET, or POST with the data itself as the body"),
             405);
    } else {
      return httplib::Server::HandlerResponse::Unhandled;
    }
    return httplib::Server::HandlerResponse::Handled;
  });
  server.Post(".*", [&gateway](const httplib::Request& request, httplib::Response& response,
                               const httplib::ContentReader& read) {
    AnswerPost(gateway, request, response, read);
  });
}

absl::StatusOr<std::unique_ptr<httplib::Server>> NewServer(const AccessOptions& access) {
  if (!access.HasTls()) return std::make_unique<httplib::Server>();
  BRETT_RETURN_IF_ERROR(
      CheckTlsFiles(access.certificate_file, access.key_file, access.client_ca_file));
  return std::make_unique<httplib::SSLServer>(
      access.certificate_file.c_str(), access.key_file.c_str(),
      access.client_ca_file.empty() ? nullptr : access.client_ca_file.c_str());
}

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
  const grpc::Status stranger = gateway.CheckCaller({});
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
  BRETT_ASSIGN_OR_RETURN(const auto connection, client::Connection::Open(options.client));
  Gateway gateway(*connection);
  BRETT_ASSIGN_OR_RETURN(const ListenAddress address, ChooseAddress(options, gateway));
  const AccessOptions& access = options.client.host.access;
  BRETT_ASSIGN_OR_RETURN(std::unique_ptr<httplib::Server> routes, NewServer(access));
  std::vector<std::string> names = options.host_names;
  names.push_back(address.BareHost());
  AddRoutes(*routes, gateway, names, address.is_loopback);

  BRETT_ASSIGN_OR_RETURN(const auto server,
                         HttpServer::Start(std::move(routes), address, kServerThreads));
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
