// What the subcommands of `brett` do. main.cc reads their options.
#pragma once

#include <string>
#include <vector>

#include "absl/status/status.h"
#include "adapters/client/options.h"

namespace brett::cli {

struct ServeOptions {
  client::HostOptions host;
  std::string listen = "127.0.0.1:6464";
  std::string store = "memory";
};

// Runs the daemon until SIGINT or SIGTERM.
absl::Status Serve(const ServeOptions& options);

struct SuggestOptions {
  client::ClientOptions client;
  std::vector<std::string> input;  // A file, "-", or the words of a game or position.
  int candidate_count = 1;
  bool exact = false;
  bool json = false;
};

// Answers every game or position in the input. A bad one is reported, and the rest go on.
absl::Status Suggest(const SuggestOptions& options);

}  // namespace brett::cli
