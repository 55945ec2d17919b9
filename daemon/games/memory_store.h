// A store that lasts as long as the process.
#pragma once

#include <memory>

#include "daemon/games/game_store.h"

namespace brett::daemon {

// It never drops a game. Once its games take about `max_bytes` it refuses new ones, and at one and
// a half times that it refuses to let any grow.
std::unique_ptr<GameStore> NewMemoryStore(size_t max_bytes);

}  // namespace brett::daemon
