#include "adapters/client/connection.h"

#include <grpcpp/grpcpp.h>

#include <algorithm>
#include <cmath>
#include <thread>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "base/files.h"
#include "base/plain_text.h"
#include "base/text.h"
#include "serving/tls_files.h"

namespace brett::client {
namespace {

constexpr auto kConnectTime = std::chrono::seconds(5);
constexpr int kAttempts = 32;
constexpr auto kRetryPause = std::chrono::milliseconds(20);
constexpr size_t kMaxCredentialBytes = size_t{4} << 20;

absl::StatusOr<std::string> ReadIfGiven(const std::string& path) {
  return path.empty() ? std::string() : ReadFile(path, kMaxCredentialBytes);
}

absl::StatusOr<std::string> AuthorizationFor(const Credentials& credentials) {
  std::string token = credentials.token;
  if (!credentials.token_file.empty()) {
    BRETT_ASSIGN_OR_RETURN(const std::string bytes, ReadIfGiven(credentials.token_file));
    BRETT_ASSIGN_OR_RETURN(token, ToPlainText(bytes));
  }
  absl::StripAsciiWhitespace(&token);
  if (token.empty() && credentials.token_file.empty()) return "";
  if (!token.empty() && token.size() <= 4096 && std::ranges::all_of(token, absl::ascii_isgraph))
    return "Bearer " + token;
  return Invalid("a token is one word of ASCII: the secret alone, without its name");
}

absl::StatusOr<std::shared_ptr<grpc::ChannelCredentials>> TransportFor(
    const Credentials& credentials) {
  if (!credentials.UsesTls()) return grpc::InsecureChannelCredentials();
  BRETT_RETURN_IF_ERROR(
      CheckTlsFiles(credentials.certificate_file, credentials.key_file, credentials.ca_file));
  grpc::SslCredentialsOptions tls;
  BRETT_ASSIGN_OR_RETURN(tls.pem_root_certs, ReadIfGiven(credentials.ca_file));
  BRETT_ASSIGN_OR_RETURN(tls.pem_cert_chain, ReadIfGiven(credentials.certificate_file));
  BRETT_ASSIGN_OR_RETURN(tls.pem_private_key, ReadIfGiven(credentials.key_file));
  return grpc::SslCredentials(tls);
}

grpc::ChannelArguments RemoteArguments() {
  grpc::ChannelArguments arguments;
  // Or a proxy named in the environment would capture even 127.0.0.1.
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  arguments.SetInt(GRPC_ARG_INITIAL_RECONNECT_BACKOFF_MS, 100);
  arguments.SetInt(GRPC_ARG_MAX_RECONNECT_BACKOFF_MS, 500);
  // Pings find a daemon that vanished during a long search.
  arguments.SetInt(GRPC_ARG_KEEPALIVE_TIME_MS, 30'000);
  arguments.SetInt(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
  arguments.SetMaxReceiveMessageSize(64 << 20);
  return arguments;
}

bool WillPass(const grpc::Status& status) {
  const std::string details = status.error_details();
  return status.error_code() == grpc::UNAVAILABLE ||
         absl::StrContains(details, "TOO_MANY_SEARCHES") ||
         absl::StrContains(details, "TOO_MANY_CALLS") || absl::StrContains(details, "STORE_BUSY");
}

absl::Status FromGrpc(const grpc::Status& status) {
  if (absl::StrContains(status.error_details(), "NO_TOKEN")) {
    return absl::UnauthenticatedError(
        "this daemon needs a token; give --token-file or set BRETT_TOKEN");
  }
  return {static_cast<absl::StatusCode>(status.error_code()), Printable(status.error_message())};
}

}  // namespace

grpc::Status WithLossAsUnavailable(grpc::Status status) {
  if (status.error_code() != grpc::UNKNOWN || !status.error_details().empty()) return status;
  return {grpc::UNAVAILABLE, status.error_message()};
}

absl::StatusOr<std::unique_ptr<Connection>> Connection::Open(const ClientOptions& options) {
  auto connection = std::make_unique<Connection>();
  BRETT_ASSIGN_OR_RETURN(connection->authorization_, AuthorizationFor(options.credentials));
  if (options.server.empty()) {
    BRETT_ASSIGN_OR_RETURN(connection->hosted_, HostedDaemon::Start(options.host));
    connection->channel_ = connection->hosted_->Channel();
    return connection;
  }
  BRETT_ASSIGN_OR_RETURN(const auto transport, TransportFor(options.credentials));
  connection->server_ = options.server;
  connection->uses_tls_ = options.credentials.UsesTls();
  connection->channel_ = grpc::CreateCustomChannel(options.server, transport, RemoteArguments());
  return connection;
}

absl::Status Connection::AwaitServer() const {
  if (hosted_ || channel_->WaitForConnected(std::chrono::system_clock::now() + kConnectTime))
    return absl::OkStatus();
  return absl::UnavailableError(
      absl::StrCat("no daemon answers at ", Quote(server_), "; is `brett serve` running? ",
                   uses_tls_ ? "It must use TLS, with a certificate for that name from your CA, "
                               "and may want --cert and --key"
                             : "If it uses TLS, give --ca or --tls"));
}

absl::Status Connection::Attempt(
    double patience, const std::function<grpc::Status(grpc::ClientContext&)>& call) const {
  for (int attempt = 1;; ++attempt) {
    BRETT_RETURN_IF_ERROR(AwaitServer());
    grpc::ClientContext context;
    if (!authorization_.empty()) context.AddMetadata("authorization", authorization_);
    if (!hosted_ && patience > 0) {
      context.set_deadline(std::chrono::system_clock::now() +
                           std::chrono::milliseconds(std::llround(patience * 1e3)));
    }
    const grpc::Status status = WithLossAsUnavailable(call(context));
    if (!WillPass(status) || attempt == kAttempts) return FromGrpc(status);
    std::this_thread::sleep_for(attempt * kRetryPause);
  }
}

}  // namespace brett::client
