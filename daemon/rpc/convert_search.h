// Between the suggestion service's messages and the engine's types.
#pragma once

#include "brett/v1/suggestion_service.pb.h"
#include "daemon/search/suggester.h"

namespace brett::daemon {

// INVALID_ARGUMENT unless `value` is from 0 to `maximum`.
absl::Status CheckRange(absl::string_view field, int64_t value, int64_t maximum);

absl::StatusOr<Duration> ReadDuration(absl::string_view field,
                                      const google::protobuf::Duration& time);
google::protobuf::Duration ToProto(Duration time);

// Checks each limit.
absl::StatusOr<Limits> FromProto(const v1::Limits& limits);
// Of the limits that an AI seat may have.
void ToProto(const Limits& limits, v1::Limits& out);

std::string EngineIdOf(const GameType& type);

void SetShares(const std::vector<Colour>& colours, const std::vector<double>& shares,
               google::protobuf::Map<std::string, double>& out);
void ToProto(const Candidate& candidate, const std::vector<Colour>& colours, v1::Candidate& out);
void ToProto(const Suggestion& suggestion, const Playthrough& game, v1::SuggestMoveResponse& out);

}  // namespace brett::daemon
