// Turns the command line's wishes into a stored game.
#pragma once

#include "adapters/play/play.h"
#include "adapters/play/stored_games.h"

namespace brett::play {

// A game, or the first round of a series.
absl::StatusOr<v1::Game> StartGame(const PlayOptions& options, client::Client& daemon,
                                   StoredGames& games);

}  // namespace brett::play
