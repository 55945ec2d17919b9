// Brett as a GTP engine.
#pragma once

#include "absl/status/status.h"
#include "adapters/client/options.h"

namespace brett::gtp {

// Answers commands from standard input until `quit`, the end of input, or the output is closed.
absl::Status RunEngine(const client::ClientOptions& options, bool ponders);

}  // namespace brett::gtp
