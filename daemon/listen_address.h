#pragma once

#include <string>

#include "absl/status/statusor.h"

namespace brett::daemon {

struct ListenAddress {
  std::string host;  // As typed; an IPv6 address keeps its brackets.
  int port = 0;

  // Reads "HOST:PORT", and finds out whether it can be listened on. gRPC would not say why not, and
  // would settle for just one of a name's addresses, leaving the other to another daemon.
  static absl::StatusOr<ListenAddress> Check(const std::string& text);

  std::string Text() const { return host + ":" + std::to_string(port); }
};

}  // namespace brett::daemon
