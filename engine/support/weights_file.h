// The envelope around every game's learned weights. docs/training.md gives the layout.
#pragma once

#include <cstdint>
#include <cstring>
#include <memory>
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

// The rest serves any struct that is, byte for byte, a payload, and has kGame and kFormatVersion.

template <class Weights>
std::string PackWeights(const Weights& weights) {
  return PackWeights(Weights::kGame, Weights::kFormatVersion,
                     {reinterpret_cast<const char*>(&weights), sizeof weights});
}

template <class Weights>
absl::StatusOr<std::unique_ptr<Weights>> CopyWeights(const WeightsFile& file) {
  BRETT_RETURN_IF_ERROR(file.Expect(Weights::kGame, Weights::kFormatVersion, sizeof(Weights)));
  auto weights = std::make_unique<Weights>();
  std::memcpy(weights.get(), file.payload.data(), sizeof(Weights));
  return weights;
}

// A game's built-in weights, or those loaded in their place. The built-in ones are used where they
// lie and unchecked, so that starting costs nothing; tests check them.
template <class Weights>
class WeightsInUse {
 public:
  explicit WeightsInUse(absl::string_view built_in_file)
      : built_in_(reinterpret_cast<const Weights*>(PeekWeights(built_in_file)->payload.data())),
        checksum_(PeekWeights(built_in_file)->checksum) {}

  absl::Status Load(const WeightsFile& file) {
    BRETT_ASSIGN_OR_RETURN(loaded_, CopyWeights<Weights>(file));
    checksum_ = file.checksum;
    return absl::OkStatus();
  }

  const Weights& get() const { return loaded_ ? *loaded_ : *built_in_; }
  uint64_t checksum() const { return checksum_; }

 private:
  const Weights* built_in_;
  std::unique_ptr<Weights> loaded_;
  uint64_t checksum_;
};

}  // namespace brett
