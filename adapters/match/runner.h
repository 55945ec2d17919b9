// Plays a plan's games, several at a time, into a folder.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "adapters/match/openings.h"
#include "adapters/match/players/engine.h"
#include "adapters/match/results/standings.h"

namespace brett::match {

struct Match {
  const Plan& plan;
  client::Client& referee;
  const GameRules& game;
  const Openings& openings;
  std::vector<std::unique_ptr<Engine>> engines;
  std::string folder;
  std::string log_folder;  // Empty for no logs.
  int concurrency;
};

// Returns the standings of all the folder's games, those of earlier runs too. The process may be
// killed at any moment: only the games under way are then lost, and the next run plays them.
absl::StatusOr<Standings> Play(const Match& match);

}  // namespace brett::match
