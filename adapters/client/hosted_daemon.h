// A daemon inside this process. This is the adapters' only way into daemon/.
#pragma once

#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "adapters/client/options.h"

namespace grpc {
class Channel;
}

namespace brett::client {

// Destroying it shuts the daemon down cleanly.
class HostedDaemon {
 public:
  // With an empty `listen` it opens no port.
  static absl::StatusOr<std::unique_ptr<HostedDaemon>> Start(const HostOptions& options,
                                                             const std::string& listen = "",
                                                             const std::string& store = "memory");
  // The name of the kernels that it would run.
  static absl::StatusOr<std::string> KernelName();

  virtual ~HostedDaemon() = default;
  virtual std::string Address() const = 0;
  virtual std::shared_ptr<grpc::Channel> Channel() = 0;
};

}  // namespace brett::client
