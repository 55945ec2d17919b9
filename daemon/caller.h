#pragma once

#include <optional>
#include <string>

#include "absl/strings/match.h"
#include "serving/daemon_options.h"

namespace brett::daemon {

inline constexpr absl::string_view kSeatPrefix = "seats/";
inline bool IsSeatName(absl::string_view name) { return absl::StartsWith(name, kSeatPrefix); }

// The seat that a caller has named in place of a game.
struct SeatPass {
  std::string seat_name;
  std::string game_name;
  std::string colour;
};

// Whom the daemon is working for.
struct Caller {
  // The game that the caller means by `name`.
  const std::string& GameNamed(const std::string& name) const {
    return seat ? seat->game_name : name;
  }

  std::string owner;  // The name of the caller's token; empty if the daemon has no tokens.
  Quota quota;
  std::optional<SeatPass> seat;  // If set, the owner and the quota are those of its game.
};

}  // namespace brett::daemon
