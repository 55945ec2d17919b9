// WatchGame and WatchGames. Neither holds a thread. The backend must outlive their streams.
#pragma once

#include "brett/v1/game_service.pb.h"
#include "daemon/rpc/reactors.h"

namespace brett::daemon {

void StartWatch(const Backend& backend, const std::shared_ptr<Stream<v1::Game>>& stream,
                const v1::WatchGameRequest& request);
void StartWatch(const Backend& backend,
                const std::shared_ptr<Stream<v1::WatchGamesResponse>>& stream,
                const v1::WatchGamesRequest& request);

}  // namespace brett::daemon
