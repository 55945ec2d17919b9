// How the daemon's parts say what they are doing, without knowing of logs or metrics.
#pragma once

#include <chrono>
#include <cstdint>

#include "absl/status/status.h"

namespace brett::daemon {

// Its methods must not block, and are called from any thread. This base class ignores them.
class Observer {
 public:
  virtual ~Observer() = default;

  // `fault` is OK unless the store itself failed.
  virtual void OnStoreCall(bool /*is_write*/, std::chrono::nanoseconds /*time*/,
                           const absl::Status& /*fault*/) {}
  virtual void OnSearch(int64_t /*node_count*/, std::chrono::nanoseconds /*cpu_time*/) {}
  // For work that no caller waits for, and that will be tried again.
  virtual void OnChoreFailed(absl::string_view /*chore*/, const absl::Status& /*why*/) {}
};

}  // namespace brett::daemon
