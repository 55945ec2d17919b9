// A store that lasts as long as the process.
#pragma once

#include <memory>

#include "daemon/games/store.h"

namespace brett::daemon {

// It never drops anything. Once its games take about `max_bytes` it refuses new ones, and at one
// and a half times that it refuses to let any grow. Series get an eighth as much room.
std::unique_ptr<Store> NewMemoryStore(size_t max_bytes);

}  // namespace brett::daemon
