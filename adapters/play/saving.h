#pragma once

#include <string>

#include "adapters/client/client.h"
#include "brett/v1/game_service.pb.h"

namespace brett::play {

// Writes the game to a new file, in the format that its name's ending tells, or else as JSON.
absl::Status SaveGame(client::Client& daemon, const v1::Game& game, const std::string& path);

}  // namespace brett::play
