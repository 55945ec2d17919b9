// From the engine's reviews to the suggestion service's messages.
#pragma once

#include "brett/v1/suggestion_service.pb.h"
#include "engine/core/review.h"

namespace brett::daemon {

void ToProto(const ActionReview& review, const Rules& rules, v1::MoveReview& out);
void ToProto(const ReviewSummary& summary, const Playthrough& game, v1::ReviewSummary& out);

}  // namespace brett::daemon
