#include "engine/othello/eval/weights.h"

#include <cstring>

#include "absl/strings/str_cat.h"
#include "engine/core/embed.h"
#include "engine/core/weights_file.h"

BRETT_EMBED(EmbeddedOthelloWeights)

namespace brett::othello {

const Weights& BuiltInWeights() {
  // Used in place, so that starting costs nothing. A test checks the format and the checksum.
  return *reinterpret_cast<const Weights*>(PeekWeights(EmbeddedOthelloWeights())->payload.data());
}

uint64_t BuiltInWeightsChecksum() { return PeekWeights(EmbeddedOthelloWeights())->checksum; }

absl::StatusOr<std::unique_ptr<Weights>> ParseWeights(absl::string_view payload,
                                                      int format_version) {
  if (format_version != Weights::kFormatVersion) {
    return absl::InvalidArgumentError(absl::StrCat("Othello weights of format ", format_version,
                                                   "; this Brett reads format ",
                                                   Weights::kFormatVersion));
  }
  if (payload.size() != sizeof(Weights)) {
    return absl::InvalidArgumentError(
        absl::StrCat("Othello weights take ", sizeof(Weights), " bytes, not ", payload.size()));
  }
  auto weights = std::make_unique<Weights>();
  std::memcpy(weights.get(), payload.data(), payload.size());
  return weights;
}

std::string PackWeights(const Weights& weights) {
  return brett::PackWeights("othello", Weights::kFormatVersion,
                            {reinterpret_cast<const char*>(&weights), sizeof weights});
}

}  // namespace brett::othello
