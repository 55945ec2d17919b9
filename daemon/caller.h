#pragma once

#include <string>

#include "serving/daemon_options.h"

namespace brett::daemon {

// Whom the daemon is working for.
struct Caller {
  std::string owner;  // The name of the caller's token; empty if the daemon has no tokens.
  Quota quota;
};

}  // namespace brett::daemon
