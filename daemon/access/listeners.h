// The ports and sockets that a daemon listens on.
#pragma once

#include <grpcpp/server_builder.h>

#include <list>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "daemon/access/certificates.h"
#include "serving/daemon_options.h"
#include "serving/listen_address.h"

namespace brett::daemon {

// It must outlive the server.
class Listeners {
 public:
  explicit Listeners(const Log& log) : log_(log) {}
  Listeners(const Listeners&) = delete;
  ~Listeners();

  // Each address is "HOST:PORT" or "unix:PATH". TLS is for ports; a socket has its file's mode.
  absl::Status AddTo(grpc::ServerBuilder& builder, const std::vector<std::string>& addresses,
                     const AccessOptions& access);

  // Once the server has started, with the ports that they really have.
  std::vector<std::string> Addresses() const;

 private:
  struct Listener {
    std::string socket;  // "unix:PATH", or empty for a port.
    ListenAddress port;
  };

  absl::Status LockSocket(const std::string& path);

  const Log& log_;
  std::optional<Certificates> certificates_;
  std::list<Listener> listeners_;  // gRPC keeps pointers to the ports.
  std::vector<int> locks_;
};

}  // namespace brett::daemon
