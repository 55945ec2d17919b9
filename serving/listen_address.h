#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "serving/daemon_options.h"

namespace brett {

struct ListenAddress {
  std::string host;  // As typed; an IPv6 address keeps its brackets.
  int port = 0;
  bool is_loopback = true;

  // Reads "HOST:PORT", and finds out whether it can be listened on. gRPC would not say why not, and
  // would settle for just one of a name's addresses, leaving the other to another daemon.
  // Unless `may_be_wide`, it must be on loopback.
  static absl::StatusOr<ListenAddress> Check(const std::string& text, bool may_be_wide);

  std::string Text() const { return host + ":" + std::to_string(port); }
  // Without brackets.
  std::string BareHost() const;
};

// The rule for listening beyond loopback.
inline bool MayListenWidely(const AccessOptions& access) {
  return access.is_insecure || (access.HasTls() && !access.tokens_file.empty());
}

}  // namespace brett
