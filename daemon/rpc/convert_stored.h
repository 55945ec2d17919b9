// Between the game service's messages and the hosts' types.
#pragma once

#include "brett/v1/game_service.pb.h"
#include "daemon/games/series_host.h"

namespace brett::daemon {

absl::StatusOr<NewGame> FromProto(const v1::CreateGameRequest& request, const Caller& caller);
absl::StatusOr<NewSeries> FromProto(const v1::CreateSeriesRequest& request, const Caller& caller);

// Of ListGames or WatchGames.
template <class Request>
absl::StatusOr<GameFilter> FilterOf(const Request& request) {
  if (!v1::GameStatus_IsValid(request.status())) return InvalidField("status", "is unknown");
  GameFilter filter = {.labels = {request.labels().begin(), request.labels().end()},
                       .participant = request.participant(),
                       .participant_to_move = request.participant_to_move(),
                       .colour_to_move = request.colour_to_move()};
  if (request.status() != v1::GAME_STATUS_UNSPECIFIED)
    filter.is_over = request.status() == v1::GAME_STATUS_FINISHED;
  return filter;
}

// The game must have all its parts.
void ToProto(const HostedGame& game, v1::Game& out);
// With a history_change that adds the actions after the first `kept_count`, in place of the moves.
void ToChangeProto(const HostedGame& game, size_t kept_count, v1::Game& out);
// Makes the history_change of `later` follow what that of `earlier` followed.
void JoinChanges(const v1::Game& earlier, v1::Game& later);
// Whoever comes by a shared name or a seat's learns none of the owner's other names or notes.
void ShowAs(const std::string& name, v1::Game& game);

void ToProto(const HostedSeries& series, v1::Series& out);

}  // namespace brett::daemon
