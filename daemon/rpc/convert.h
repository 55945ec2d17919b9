// Between the API's shared messages and the engine's types.
#pragma once

#include <grpcpp/support/status.h>

#include "brett/v1/error.pb.h"
#include "brett/v1/position.pb.h"
#include "brett/v1/rules_service.pb.h"
#include "engine/core/playthrough.h"

namespace brett::daemon {

v1::ActionKind ToProto(Action::Kind kind);

Position FromProto(const v1::Position& position);

void ToProto(const Position& position, v1::Position& out);
void ToProto(const Playthrough& game, v1::State& out);
// Without the piles, the progress and the canonical key.
void ToBriefProto(const Playthrough& game, v1::State& out);
void ToProto(LegalMove move, v1::ActionKind kind, v1::LegalMove& out);
void ToProto(const Outcome& outcome, v1::Outcome& out);
void ToProto(const absl::Status& status, v1::Error& out);

// With the error's detail attached.
grpc::Status ToGrpc(const absl::Status& status);

}  // namespace brett::daemon
