// GGF, as NBoard and the GGS server have it.
#pragma once

#include <span>
#include <string>

#include "adapters/records/game_tree.h"

namespace brett::records {

absl::Status ReadGgf(std::span<const Property> properties, Record& record);

// "F5/1.5/0.8" is a move, its value and the seconds that it took; the last two may be left out.
struct GgfMove {
  std::string move;
  double seconds = 0;
};
GgfMove ReadGgfMove(absl::string_view text);

// One line, without its newline. The record has every pass.
std::string ToGgf(const Record& record);

}  // namespace brett::records
