// Brett as an engine for the NBoard GUI.
#pragma once

#include <string>

#include "absl/status/status.h"
#include "adapters/client/options.h"

namespace brett::nboard {

// Answers commands from standard input until `quit`, the end of input, or the output is closed.
// Without `book_file`, what it learns lasts until then.
absl::Status RunEngine(const client::ClientOptions& options, const std::string& book_file);

}  // namespace brett::nboard
