#include "adapters/client/hosted_daemon.h"

#include "base/status.h"
#include "daemon/daemon.h"

namespace brett::client {
namespace {

class RunningDaemon final : public HostedDaemon {
 public:
  explicit RunningDaemon(std::unique_ptr<daemon::Daemon> running) : daemon_(std::move(running)) {}

  void Reload() override { daemon_->Reload(); }
  void Drain() override { daemon_->Drain(); }
  std::vector<std::string> Addresses() const override { return daemon_->Addresses(); }
  std::shared_ptr<grpc::Channel> Channel() override { return daemon_->InProcessChannel(); }

 private:
  const std::unique_ptr<daemon::Daemon> daemon_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<HostedDaemon>> HostedDaemon::Start(const DaemonOptions& options) {
  BRETT_ASSIGN_OR_RETURN(auto running, daemon::Daemon::Start(options));
  return std::make_unique<RunningDaemon>(std::move(running));
}

absl::StatusOr<std::string> HostedDaemon::KernelName() { return daemon::Daemon::KernelName(); }

}  // namespace brett::client
