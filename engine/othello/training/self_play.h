// The engine plays itself, to give the trainer positions with values.
#pragma once

#include <cstdint>
#include <string>

#include "absl/status/status.h"
#include "engine/othello/board.h"
#include "engine/support/random.h"

namespace brett::othello {

struct SelfPlayOptions {
  std::string out;
  std::string weights_file;  // See LoadOthelloWeights.
  int game_count = 1000;     // In the file, when done.
  int depth = 4;
  int solved_empties = 12;
  int thread_count = 1;
  uint64_t seed = 1;
};

// One of `squares`, which are not none.
Square RandomSquare(Bitboard squares, Random& random);

// Appends to the corpus as it goes. A seed gives the same games on any number of threads, and
// however often the run is stopped and started.
absl::Status SelfPlay(const SelfPlayOptions& options);

}  // namespace brett::othello
