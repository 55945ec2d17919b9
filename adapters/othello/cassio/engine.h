// Brett as an engine for the Cassio GUI.
#pragma once

#include "absl/status/status.h"
#include "adapters/client/options.h"

namespace brett::cassio {

// Answers commands from standard input until `quit`, the end of input, or the output is closed.
absl::Status RunEngine(const client::ClientOptions& options);

}  // namespace brett::cassio
