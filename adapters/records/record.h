// Games and positions read from text. Readers know syntax only; the API judges the moves.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace brett::records {

inline constexpr size_t kMaxInputBytes = size_t{64} << 20;
inline constexpr size_t kMaxLineBytes = size_t{1} << 20;

struct Record {
  int line_number = 0;  // Where it begins.
  std::string start;    // Position text; empty for the usual start.
  std::vector<std::string> moves;
  absl::Status problem;  // If it could not be read. The others still count.
};

// Every game or position in `bytes`, in order. Fails only if the whole is unreadable.
absl::StatusOr<std::vector<Record>> ReadRecords(absl::string_view bytes,
                                                absl::string_view game_type = "othello");

}  // namespace brett::records
