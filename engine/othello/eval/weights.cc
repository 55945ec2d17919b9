#include "engine/othello/eval/weights.h"

#include "base/embed.h"
#include "engine/support/weights_file.h"

BRETT_EMBED(othello_weights)

namespace brett::othello {

absl::string_view BuiltInWeightsFile() { return BRETT_EMBEDDED(othello_weights); }

const Weights& BuiltInWeights() { return WeightsInUse<Weights>(BuiltInWeightsFile()).get(); }

}  // namespace brett::othello
