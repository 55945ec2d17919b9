#include "adapters/client/hosted_daemon.h"

#include "base/status.h"
#include "daemon/daemon.h"

namespace brett::client {
namespace {

class RunningDaemon final : public HostedDaemon {
 public:
  explicit RunningDaemon(std::unique_ptr<daemon::Daemon> running) : daemon_(std::move(running)) {}

  std::string Address() const override { return daemon_->Address(); }
  std::shared_ptr<grpc::Channel> Channel() override { return daemon_->InProcessChannel(); }

 private:
  const std::unique_ptr<daemon::Daemon> daemon_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<HostedDaemon>> HostedDaemon::Start(const HostOptions& options,
                                                                  const std::string& listen,
                                                                  const std::string& store) {
  const daemon::DaemonOptions settings = {.listen = listen,
                                          .store = store,
                                          .slot_count = SlotCount(options),
                                          .table_bytes = static_cast<size_t>(options.hash_megabytes)
                                                         << 20,
                                          .weights_files = options.weights_files};
  BRETT_ASSIGN_OR_RETURN(auto running, daemon::Daemon::Start(settings));
  return std::make_unique<RunningDaemon>(std::move(running));
}

absl::StatusOr<std::string> HostedDaemon::KernelName() { return daemon::Daemon::KernelName(); }

}  // namespace brett::client
