// Where each round of a match begins.
#pragma once

#include <string>
#include <vector>

#include "adapters/match/players/player.h"

namespace brett::match {

using Opening = std::vector<std::string>;

// Thread-safe once made. A round's opening depends on the seed alone, so every shard agrees on it.
class Openings {
 public:
  // From `file`, shuffled, if it is named. Otherwise even ones of `plies` moves are made up, except
  // in a game with dice, which needs none. Checks those of the first `round_count` rounds.
  static absl::StatusOr<Openings> Create(client::Client& referee, const GameRules& game,
                                         const std::string& file, int plies, int64_t seed,
                                         int round_count);

  absl::StatusOr<Opening> For(int round) const;

  // Whether a later round begins as an earlier one did, with no dice to tell them apart.
  bool repeat() const { return repeat_; }

  // Tells these openings from others, wherever their file lies.
  const std::string& description() const { return description_; }

 private:
  Openings(client::Client& referee, const GameRules& game, int64_t seed)
      : referee_(&referee), game_(&game), seed_(seed) {}
  absl::Status Load(const std::string& file, int round_count);
  absl::StatusOr<Opening> MakeUp(int round) const;

  client::Client* referee_;
  const GameRules* game_;
  int64_t seed_;
  int plies_ = 0;
  bool repeat_ = false;
  std::vector<Opening> listed_;
  std::string description_ = "none";
};

}  // namespace brett::match
