// Whom the daemon takes on: each caller up to a fair share, and nobody once it is stopping.
#pragma once

#include <cstdint>

#include "base/status.h"

namespace brett::daemon {

// A caller may hold up to twice what is free. Alone it gets two thirds, and some is always left for
// the next, without anybody knowing how many callers there will be.
constexpr bool MayTakeAnother(int64_t held, int64_t free) { return held < 2 * free; }

inline absl::Status Stopping() {
  return WithDetail(absl::UnavailableError("the daemon is stopping"), {.reason = "STOPPING"});
}

}  // namespace brett::daemon
