// A command's INPUT: a file, "-" for standard input, or a game or position typed out.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "adapters/records/record.h"

namespace brett::cli {

// At least one record. No words at all stand for the start of the game.
absl::StatusOr<std::vector<records::Record>> ReadInput(const std::vector<std::string>& words,
                                                       const std::string& game_type);

}  // namespace brett::cli
