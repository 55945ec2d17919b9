// Othello's weights as files, of this format and the earlier ones.
#pragma once

#include <memory>
#include <string>

#include "engine/othello/eval/weights.h"
#include "engine/support/weights_file.h"

namespace brett::othello {

inline constexpr int kWeightsVersion = 4;

absl::StatusOr<std::unique_ptr<Weights>> ParseWeights(const WeightsFile& file);
std::string Pack(const Weights& weights);

absl::string_view BuiltInWeightsFile();
// Only tests check these, so that a start stays quick. The first call that is not `in_a_hurry`
// copies them to huge pages, for which the system may have to make room.
const Weights& BuiltInWeights(bool in_a_hurry = false);

}  // namespace brett::othello
