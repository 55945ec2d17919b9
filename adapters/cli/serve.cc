#include <csignal>
#include <iostream>

#include "adapters/cli/commands.h"
#include "adapters/client/hosted_daemon.h"
#include "base/status.h"

namespace brett::cli {

absl::Status Serve(const ServeOptions& options) {
  if (options.listen.empty()) return absl::InvalidArgumentError("--listen needs HOST:PORT");

  // Blocked before any thread starts, so that only sigwait sees them.
  sigset_t stop_signals;
  sigemptyset(&stop_signals);
  sigaddset(&stop_signals, SIGINT);
  sigaddset(&stop_signals, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &stop_signals, nullptr);

  BRETT_ASSIGN_OR_RETURN(const auto daemon,
                         client::HostedDaemon::Start(options.host, options.listen, options.store));
  std::cout << "listening on " << daemon->Address() << "\n" << std::flush;
  int signal = 0;
  sigwait(&stop_signals, &signal);
  return absl::OkStatus();
}

}  // namespace brett::cli
