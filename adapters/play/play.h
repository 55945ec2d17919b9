// `brett play`: a board for people, in the terminal.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "adapters/cli/commands.h"
#include "adapters/client/options.h"

namespace brett::play {

struct PlayOptions {
  client::ClientOptions client;
  std::vector<std::string> seats;  // "[COLOUR=]NAME", "[COLOUR=]ai" or "[COLOUR=]ai:LEVEL".
  int round_count = 0;             // 0 for a single game.
  bool has_real_die = false;
  cli::InputOptions input;            // Of a game to go on from.
  std::optional<std::string> resume;  // An id or its start; empty for the latest.
  bool only_lists = false;
};

// Runs until the user quits or the input ends.
absl::Status Play(const PlayOptions& options);

}  // namespace brett::play
