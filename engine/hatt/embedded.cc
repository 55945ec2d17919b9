#include "engine/hatt/embedded.h"

#include "base/embed.h"
#include "engine/support/weights_file.h"

BRETT_EMBED(standard_board)
BRETT_EMBED(hatt_weights)
BRETT_EMBED(hatt_endings)

namespace brett::hatt {

absl::string_view StandardBoardFile() { return BRETT_EMBEDDED(standard_board); }
absl::string_view BuiltInNetworkFile() { return BRETT_EMBEDDED(hatt_weights); }
absl::string_view BuiltInEndingsFile() { return BRETT_EMBEDDED(hatt_endings); }

std::span<const uint16_t> BuiltInEndings() {
  static const absl::string_view payload = PeekWeights(BuiltInEndingsFile())->payload;
  return {reinterpret_cast<const uint16_t*>(payload.data()), payload.size() / sizeof(uint16_t)};
}

}  // namespace brett::hatt
