#include <iostream>

#include "adapters/cli/commands.h"
#include "adapters/client/hosted_daemon.h"
#include "base/signals.h"
#include "base/status.h"

namespace brett::cli {

absl::Status Serve(const ServeOptions& options) {
  const Signals signals;
  BRETT_ASSIGN_OR_RETURN(const auto daemon, client::HostedDaemon::Start(options.daemon));
  for (const std::string& address : daemon->Addresses())
    std::cout << "listening on " << address << "\n";
  std::cout << std::flush;

  const auto reload = [&] { daemon->Reload(); };
  signals.AwaitStop(reload);
  daemon->Drain();
  signals.AwaitStop(reload, options.drain_seconds);
  return absl::OkStatus();
}

}  // namespace brett::cli
