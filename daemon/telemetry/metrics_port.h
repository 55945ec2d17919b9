// Plain HTTP for monitoring: /metrics, and /healthz for balancers that speak no gRPC.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "serving/listen_address.h"

namespace brett::daemon {

class MetricsPort {
 public:
  static absl::StatusOr<std::unique_ptr<MetricsPort>> Open(const ListenAddress& address,
                                                           std::function<std::string()> metrics,
                                                           std::function<bool()> is_serving);
  virtual ~MetricsPort() = default;
  virtual std::string Address() const = 0;
};

}  // namespace brett::daemon
