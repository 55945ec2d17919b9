// `brett web`: the API over HTTP, and a page to play on.
#pragma once

#include <string>
#include <vector>

#include "absl/status/status.h"
#include "adapters/client/options.h"

namespace brett::web {

struct WebOptions {
  client::ClientOptions client;  // Its host.access is for this server, wherever the daemon is.
  std::string listen = "127.0.0.1:6465";
  std::vector<std::string> host_names;
  std::vector<std::string> allowed_origins;  // From ParseOrigin.
};

// Runs until SIGINT or SIGTERM.
absl::Status RunServer(const WebOptions& options);

}  // namespace brett::web
