// The ways in which a store itself fails, as against a request that it refuses.
#pragma once

#include "base/status.h"
#include "base/text.h"

namespace brett::daemon {

inline absl::Status StoreUnavailable(absl::string_view why) {
  return WithDetail(absl::UnavailableError("the store is unavailable: " + Printable(why)),
                    {.reason = "STORE_UNAVAILABLE"});
}

inline absl::Status StoreFull(absl::string_view why) {
  return WithDetail(absl::ResourceExhaustedError("the store is full: " + Printable(why)),
                    {.reason = "STORE_FULL"});
}

inline absl::Status StoreBusy() {
  return WithDetail(absl::ResourceExhaustedError("too many calls are waiting for the store"),
                    {.reason = "STORE_BUSY"});
}

inline absl::Status StoreDamaged(absl::string_view why) {
  return WithDetail(absl::DataLossError("the store is damaged: " + Printable(why)),
                    {.reason = "STORE_DAMAGED"});
}

inline bool IsStoreFault(const absl::Status& status) {
  return !status.ok() && DetailOf(status).reason.starts_with("STORE_");
}

// Fewer than gRPC's threads, so that a store that hangs leaves some for the stateless calls.
inline constexpr int kMaxCallsWaitingForStore = 384;

}  // namespace brett::daemon
