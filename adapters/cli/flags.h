// The options that several commands share.
#pragma once

#include <CLI/CLI.hpp>

#include "absl/status/status.h"
#include "adapters/client/options.h"

namespace brett::cli {

// --threads, --hash and --weights.
void AddEngineFlags(CLI::App& command, DaemonOptions& options);
// --server and the credentials for it, or else the engine's flags.
void AddConnectionFlags(CLI::App& command, client::ClientOptions& options);
// Those, and the rules and limits of a search.
void AddClientFlags(CLI::App& command, client::ClientOptions& options);

// For a command that has the daemon to itself: its searches use every slot, unless a seed asks for
// repeatable answers and no thread count overrules that.
void UseAllThreads(client::ClientOptions& options);

CLI::Option* AddStoreFlag(CLI::App& command, DaemonOptions& options);
// TLS, tokens and their limits, for a command that listens.
void AddAccessFlags(CLI::App& command, DaemonOptions& options);
absl::Status CheckAccessFlags(const AccessOptions& access);

// Takes seconds, or a number with a unit such as "30d".
CLI::Option* AddTimeSpan(CLI::App& command, const std::string& name, double& seconds,
                         const std::string& help);

// Sets, from lines of "NAME = VALUE", the options that the command line left out.
absl::Status ApplyConfigFile(CLI::App& command, const std::string& path);

}  // namespace brett::cli
