// The whole daemon: its services over a scheduler and a store, with or without a port.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "serving/daemon_options.h"

namespace grpc {
class Channel;
}

namespace brett::daemon {

class Daemon {
 public:
  // Returns once the daemon is serving.
  static absl::StatusOr<std::unique_ptr<Daemon>> Start(const DaemonOptions& options);

  // The name of the kernels that a daemon would run here.
  static absl::StatusOr<std::string> KernelName();

  // Drains, ends every search with its best result so far, and gives calls a second to
  // finish before it cancels them.
  virtual ~Daemon() = default;

  // Reads the tokens again, and logs how that went.
  virtual void Reload() = 0;
  // Reports NOT_SERVING from now on, so that balancers turn away, but goes on answering.
  virtual void Drain() = 0;

  // With the ports that they really have.
  virtual std::vector<std::string> Addresses() const = 0;
  virtual std::shared_ptr<grpc::Channel> InProcessChannel() = 0;
};

}  // namespace brett::daemon
