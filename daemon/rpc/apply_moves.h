// ApplyMoves and its batch, within the limits on the work and the size of one reply.
#pragma once

#include <string>

#include "brett/v1/rules_service.pb.h"
#include "daemon/games/game_host.h"

namespace brett::daemon {

// For one call.
class MoveApplier {
 public:
  MoveApplier(const Registry& registry, GameHost& games, const Caller& caller, Pace& pace)
      : registry_(registry), games_(games), caller_(caller), pace_(pace) {}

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

  absl::StatusOr<Script> ScriptFor(const v1::ApplyMovesRequest& request, size_t page_start);
  absl::StatusOr<HostedGame> Fetch(const std::string& name, History history);
  // Replays no more of a stored game than one page needs.
  absl::StatusOr<Script> ScriptOfPage(const std::string& name, size_t page_start);
  absl::Status AddStep(const Playthrough& game, std::vector<LegalMove> choices,
                       const v1::ApplyMovesRequest& request, v1::ApplyMovesResponse& response);
  bool IsOnPage(size_t step, const v1::ApplyMovesResponse& response) const {
    return step >= first_step_ && response.next_page_token().empty();
  }
  absl::Status Charge(size_t bytes);
  absl::Status Exceed(absl::string_view field, const std::string& limit);

  const Registry& registry_;
  GameHost& games_;
  const Caller& caller_;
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
