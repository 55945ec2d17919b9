// Betters Othello's weights in rounds: it plays, trains, calibrates, and keeps the better weights.
#pragma once

#include <ostream>
#include <string>

#include "engine/othello/training/self_play.h"
#include "engine/othello/training/trainer.h"

namespace brett::othello {

struct RoundsOptions {
  std::string work_folder;
  std::string weights_file = "built-in";  // For the first round; see LoadOthelloWeights.
  int round_count = 10;
  int window = 2;  // A round trains on the games of this many rounds, its own the last.
  int gate_game_count = 6000;
  // For each round, but for their files, seeds and threads.
  // Many shallow games teach more than a few deep ones that take the same time.
  SelfPlayOptions games = {.game_count = 1'000'000, .depth = 3, .solved_empties = 9};
  TrainingOptions training = {.epoch_count = 1};
  int thread_count = 1;
  uint64_t seed = 1;
};

// Round N leaves the best weights so far as N.weights in the folder. It goes on where an earlier
// run stopped, to the same weights.
absl::Status TrainInRounds(const RoundsOptions& options, std::ostream& out);

}  // namespace brett::othello
