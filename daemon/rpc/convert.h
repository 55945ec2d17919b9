// Between the API's shared messages and the engine's types.
#pragma once

#include <grpcpp/support/status.h>

#include "brett/v1/error.pb.h"
#include "brett/v1/position.pb.h"
#include "daemon/games/game_host.h"

namespace brett::daemon {

Position FromProto(const v1::Position& position);

void ToProto(const Position& position, v1::Position& out);
void ToProto(const State& state, v1::State& out);
// Without the piles and the canonical key.
void ToBriefProto(const State& state, v1::State& out);
void ToProto(const Outcome& outcome, v1::Outcome& out);
void ToProto(const absl::Status& status, v1::Error& out);

// With the error's detail attached.
grpc::Status ToGrpc(const absl::Status& status);

// The position that a stateless request names.
template <class Request>
absl::StatusOr<Position> PositionOf(const Request& request, GameHost& host) {
  if (!request.has_game_name()) return FromProto(request.position());
  absl::StatusOr<GameRecord> game = host.Find(request.game_name());
  if (!game.ok()) return game.status();
  return std::move(game->position);
}

}  // namespace brett::daemon
