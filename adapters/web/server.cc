#include "adapters/web/server.h"

#include <future>
#include <iostream>

#include "adapters/web/gateway.h"
#include "adapters/web/routes.h"
#include "base/text.h"
#include "serving/http/server.h"
#include "serving/signals.h"

namespace brett::web {
namespace {

constexpr int kWorkerCount = 2;

// The daemon's rule. Only a daemon elsewhere can say whether it has tokens, and if this program has
// one of its own, that would serve everybody.
absl::StatusOr<ListenAddress> ChooseAddress(const WebOptions& options, Gateway& gateway,
                                            const std::string& own_authorization) {
  const AccessOptions& access = options.client.host.access;
  const bool is_remote = !options.client.server.empty();
  BRETT_ASSIGN_OR_RETURN(
      ListenAddress address,
      ListenAddress::Check(options.listen, is_remote ? access.is_insecure || access.HasTls()
                                                     : MayListenWidely(access)));
  if (address.is_loopback || access.is_insecure) return address;
  const auto answer = std::make_shared<std::promise<grpc::Status>>();
  gateway.CheckCaller(own_authorization,
                      [answer](const grpc::Status& status) { answer->set_value(status); });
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
  BRETT_ASSIGN_OR_RETURN(const ListenAddress address,
                         ChooseAddress(options, gateway, connection->authorization()));
  const AccessOptions& access = options.client.host.access;
  std::vector<std::string> names = options.host_names;
  names.push_back(address.BareHost());
  Routes routes(gateway, Origins(names, address.is_loopback, options.allowed_origins),
                connection->authorization());

  BRETT_ASSIGN_OR_RETURN(
      const auto server,
      HttpServer::Start({address, Acceptor::Purpose::kCallers, access, kWorkerCount}, routes));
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
