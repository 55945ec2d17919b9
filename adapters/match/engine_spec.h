// One player of a match, as its SPEC describes it: "name=A,level=5", "name=B,protocol=gtp,cmd=...".
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "adapters/client/options.h"

namespace brett::match {

// In seconds.
struct TimeControl {
  double base = 0;
  double increment = 0;
};

enum class Protocol { kBrett, kGtp, kNBoard };

struct EngineSpec {
  std::string name;
  Protocol protocol = Protocol::kBrett;
  client::ClientOptions brett;  // For a program, only some of its search options count.
  std::optional<TimeControl> clock;
  double stall_seconds = 60;
  double startup_seconds = 60;

  std::vector<std::string> command;
  std::string folder;
  std::vector<std::string> first_commands;
  std::string dialect;  // Empty to detect it.
};

// "60" or "10+0.1".
absl::StatusOr<TimeControl> ParseTimeControl(absl::string_view text);

// What `text` does not set comes from `defaults`.
absl::StatusOr<EngineSpec> ParseEngineSpec(absl::string_view text, const EngineSpec& defaults);

// Splits as a shell does, with quotes and backslashes, but expands nothing.
absl::StatusOr<std::vector<std::string>> SplitCommand(absl::string_view command);

}  // namespace brett::match
