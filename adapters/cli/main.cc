// brett: the daemon and its clients.
#include <iostream>

#include "adapters/cli/subcommands.h"
#include "adapters/client/hosted_daemon.h"
#include "adapters/games/profile.h"
#include "base/status.h"
#include "base/version.h"

namespace brett::cli {
namespace {

absl::Status PrintVersion() {
  BRETT_ASSIGN_OR_RETURN(const std::string kernels, client::HostedDaemon::KernelName());
  std::cout << "brett " << kVersion << " (" << kernels << ")\n";
  return absl::OkStatus();
}

void AddCommands(CommandLine& line) {
  line.AddFlag("--version", "Print the version and the CPU kernels in use", PrintVersion);
  AddGameCommands(line);
  AddServingCommands(line);
  AddMatchCommands(line);
}

}  // namespace
}  // namespace brett::cli

int main(int argc, char** argv) {
  return brett::CommandLine::Run("brett", "A headless board game engine.", argc, argv,
                                 brett::cli::AddCommands, brett::games::IsDashedPosition);
}
