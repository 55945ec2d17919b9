#pragma once

#include <string>

#include "adapters/client/client.h"
#include "brett/v1/game_service.pb.h"

namespace brett::play {

// Writes the game to a new file, in the format that its name's ending tells, or else as JSON.
// Gives the arguments, for a shell, that go on from that file at the same table.
absl::StatusOr<std::string> SaveGame(client::Client& daemon, const v1::Game& game,
                                     std::string path);

}  // namespace brett::play
