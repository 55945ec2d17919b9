// A daemon inside this process. This is the adapters' only way into daemon/.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "adapters/client/options.h"

namespace grpc {
class Channel;
}

namespace brett::client {

// Destroying it shuts the daemon down cleanly.
class HostedDaemon {
 public:
  static absl::StatusOr<std::unique_ptr<HostedDaemon>> Start(const DaemonOptions& options);
  // The name of the kernels that it would run.
  static absl::StatusOr<std::string> KernelName();

  virtual ~HostedDaemon() = default;
  // As in daemon/daemon.h.
  virtual void Reload() = 0;
  virtual void Drain() = 0;
  virtual std::vector<std::string> Addresses() const = 0;
  virtual std::shared_ptr<grpc::Channel> Channel() = 0;
};

}  // namespace brett::client
