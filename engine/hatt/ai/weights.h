// All that the AI has learned, and its file. docs/training.md gives the layout.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "engine/hatt/ai/network.h"
#include "engine/hatt/ai/patience.h"
#include "engine/support/weights_file.h"

namespace brett::hatt {

// The number of seats that each network describes. The last plays plain duels at full strength.
// That takes such fine judgement of when to wait that it suffers from learning anything else.
inline constexpr std::array kSeatsOfNetwork = {2, 3, 4, 2};
inline constexpr int kNetworkCount = kSeatsOfNetwork.size();
inline constexpr int kDuelNetwork = kNetworkCount - 1;

// The printed game for two, who sit opposite each other.
inline bool IsPlainDuel(const Setup& setup) {
  return (setup.colours == 0b0101 || setup.colours == 0b1010) && !setup.sweep && !setup.lap &&
         setup.quiet_limit == 0 && setup.board == Board::Standard();
}

inline int NetworkFor(const Setup& setup, int seat_count, int patience) {
  return IsPlainDuel(setup) && patience > kLeastPatience ? kDuelNetwork : seat_count - 2;
}

struct Weights {
  // All zeros.
  Weights(int first_width, int second_width);

  // Reads every format that was ever released.
  static absl::StatusOr<Weights> From(const WeightsFile& file);
  static absl::StatusOr<Weights> Read(const std::string& path);
  static const Weights& BuiltIn();

  // A whole file.
  std::string Pack() const;

  std::vector<Network> networks;  // See NetworkFor.
  bool has_values = true;         // Format 1 learned chances alone, so they serve as values too.
};

}  // namespace brett::hatt
