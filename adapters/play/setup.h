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

// The arguments, for a shell, that go on from a file of this game at the same table.
std::string ArgumentsFor(const v1::Game& game, const std::string& path);

}  // namespace brett::play
