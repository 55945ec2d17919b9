// All that the AI has learned, and its file. docs/training.md gives the layout.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "engine/hatt/ai/network.h"
#include "engine/support/weights_file.h"

namespace brett::hatt {

inline constexpr int kFewestSeats = 2;
inline constexpr int kNetworkCount = kColourCount - kFewestSeats + 1;

struct Weights {
  // All zeros.
  Weights(int first_width, int second_width);

  // Reads every format that was ever released.
  static absl::StatusOr<Weights> From(const WeightsFile& file);
  static absl::StatusOr<Weights> Read(const std::string& path);
  static const Weights& BuiltIn();

  // A whole file.
  std::string Pack() const;

  const Network& ForSeats(int seat_count) const { return networks[seat_count - kFewestSeats]; }

  std::vector<Network> networks;  // For two, three and four seats.
  bool has_values = true;         // Format 1 learned chances alone, so they serve as values too.
};

}  // namespace brett::hatt
