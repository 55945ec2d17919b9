// ApplyMoves and its batch, within the limits on the work and the size of one reply.
#pragma once

#include <string>

#include "brett/v1/rules_service.pb.h"
#include "daemon/games/game_host.h"

namespace brett::daemon {

// For one call.
class MoveApplier {
 public:
  MoveApplier(const Registry& registry, GameHost& games, std::string owner, Pace& pace)
      : registry_(registry), games_(games), owner_(std::move(owner)), pace_(pace) {}

  absl::Status Apply(const v1::ApplyMovesRequest& request, v1::ApplyMovesResponse& response);
  absl::Status Apply(const v1::BatchApplyMovesRequest& request,
                     v1::BatchApplyMovesResponse& response);

 private:
  // A game about to be played on, and the actions to play. The steps of the first `skipped_count`
  // are left out of the reply.
  struct Script {
    Playthrough game;
    std::vector<std::string> actions;
    size_t skipped_count = 0;
  };

  absl::StatusOr<Script> ScriptFor(const v1::ApplyMovesRequest& request);
  absl::Status AddStep(const Playthrough& game, std::vector<LegalMove> choices,
                       const v1::ApplyMovesRequest& request, v1::ApplyMovesResponse& response);
  absl::Status Charge(size_t bytes);
  absl::Status Exceed(absl::string_view field, const std::string& limit);

  const Registry& registry_;
  GameHost& games_;
  const std::string owner_;
  Pace& pace_;

  // What the call has used so far.
  int action_count_ = 0;
  int state_count_ = 0;
  size_t reply_bytes_ = 0;
  bool is_partial_ = false;
  bool is_past_limit_ = false;

  size_t first_step_ = 0;  // Of the page at hand, from 0.
};

}  // namespace brett::daemon
