// The whole daemon: its services over a scheduler and a store, with or without a port.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

namespace grpc {
class Channel;
}

namespace brett::daemon {

struct DaemonOptions {
  std::string listen;  // "HOST:PORT"; empty for in-process callers only.
  std::string store = "memory";
  int slot_count = 1;
  size_t table_bytes = 0;
  std::vector<std::string> weights_files;
};

class Daemon {
 public:
  // Returns once the daemon is serving.
  static absl::StatusOr<std::unique_ptr<Daemon>> Start(const DaemonOptions& options);

  // The name of the kernels that a daemon would run here.
  static absl::StatusOr<std::string> KernelName();

  // Reports NOT_SERVING, ends every search with its best result so far, and gives calls a second to
  // finish before it cancels them.
  virtual ~Daemon() = default;

  // "HOST:PORT", with the port that it really has.
  virtual std::string Address() const = 0;
  virtual std::shared_ptr<grpc::Channel> InProcessChannel() = 0;
};

}  // namespace brett::daemon
