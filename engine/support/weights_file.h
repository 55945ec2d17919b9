// The envelope around every game's learned weights. docs/training.md gives the layout.
#pragma once

#include <cstdint>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "base/files.h"
#include "base/status.h"

namespace brett {

inline constexpr size_t kMaxWeightsFileBytes = size_t{256} << 20;

struct WeightsFile {
  absl::string_view game;
  int format_version = 0;  // Of the payload, which each game defines.
  absl::string_view payload;
  uint64_t checksum = 0;

  absl::Status Expect(absl::string_view wanted_game, int wanted_version, size_t wanted_size) const;
};

std::string PackWeights(absl::string_view game, int format_version, absl::string_view payload);

// Reads the header alone, which is enough for the weights inside the executable. The result
// points into `bytes`.
absl::StatusOr<WeightsFile> PeekWeights(absl::string_view bytes);

// The same, but also holds the payload to its checksum.
absl::StatusOr<WeightsFile> UnpackWeights(absl::string_view bytes);

// What `parse` makes of the file at `path`. Errors name the file.
template <class Parse>
auto ReadWeightsFile(const std::string& path, Parse parse) -> decltype(parse(WeightsFile())) {
  BRETT_ASSIGN_OR_RETURN(const std::string bytes, ReadFile(path, kMaxWeightsFileBytes));
  const absl::StatusOr<WeightsFile> file = UnpackWeights(bytes);
  auto weights = file.ok() ? parse(*file) : file.status();
  if (!weights.ok()) return WithContext(path, weights.status());
  return weights;
}

}  // namespace brett
