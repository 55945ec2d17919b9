// Between the game service's messages and the hosts' types.
#pragma once

#include "brett/v1/game_service.pb.h"
#include "daemon/games/series_host.h"

namespace brett::daemon {

absl::StatusOr<NewGame> FromProto(const v1::CreateGameRequest& request, const Caller& caller);
absl::StatusOr<NewSeries> FromProto(const v1::CreateSeriesRequest& request, const Caller& caller);
absl::StatusOr<GameFilter> FromProto(const v1::ListGamesRequest& request);

void ToProto(const HostedGame& game, v1::Game& out);
void ToProto(const HostedSeries& series, v1::Series& out);

}  // namespace brett::daemon
