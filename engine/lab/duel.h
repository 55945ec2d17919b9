// Measures one player against copies of another, in any game, through the game contract.
#pragma once

#include <cstdint>
#include <ostream>
#include <string>
#include <vector>

#include "absl/status/status.h"

namespace brett::lab {

struct DuelOptions {
  std::string rules;
  std::string level;     // The player's; empty for full strength.
  std::string opponent;  // A level; empty for copies of the player.
  int depth = 0;         // Limits on the player's search; 0 for none.
  int64_t node_count = 0;
  double seconds = 0;
  std::vector<std::string> weights_files;
  std::vector<std::string> opponent_weights_files;  // None for the player's.
  bool weighs_luck = false;  // Also gives the share less the luck of the dice, which is more exact.
  int max_turns = 20'000;
  int game_count = 1000;
  int thread_count = 1;
  uint64_t seed = 1;
};

// The player takes each colour in turn, together with any partner, over the same dice, or from the
// same random opening in a game without them. Prints its share of the wins, how the games ended and
// how long they were, and, against copies of itself, how its predicted chances came true.
absl::Status Duel(const DuelOptions& options, std::ostream& out);

}  // namespace brett::lab
