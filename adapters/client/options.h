// What the user chooses for any client command.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "adapters/games/default_game.h"
#include "serving/daemon_options.h"

namespace brett::client {

// What a daemon elsewhere is shown, and how it is trusted.
struct Credentials {
  std::string token;
  std::string token_file;  // Overrules `token`.
  bool uses_tls = false;
  std::string ca_file;
  std::string certificate_file;
  std::string key_file;

  bool UsesTls() const {
    return uses_tls || !ca_file.empty() || !certificate_file.empty() || !key_file.empty();
  }
};

// How hard to search. With nothing set, the daemon's default holds.
struct SearchOptions {
  std::string level;
  int depth = 0;
  int64_t node_count = 0;
  std::optional<double> seconds;
  std::optional<int64_t> seed;
  bool no_book = false;
  int thread_count = 1;
};

struct ClientOptions {
  std::string server;  // Empty to run a daemon in this process.
  Credentials credentials;
  DaemonOptions host;
  std::string rules = games::kDefaultGame;
  SearchOptions search;
};

}  // namespace brett::client
