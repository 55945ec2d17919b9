// Turns the command line's wishes into a stored game.
#pragma once

#include "adapters/play/play.h"
#include "adapters/play/stored_games.h"

namespace brett::play {

// A game, or the first round of a series.
absl::StatusOr<v1::Game> StartGame(const PlayOptions& options, client::Client& daemon,
                                   StoredGames& games);

// A single game with the rules, seats and clocks of another.
absl::StatusOr<v1::Game> StartRematch(const v1::Game& earlier, StoredGames& games);

}  // namespace brett::play
