// Writes Othello games in GGF, as NBoard and the GGS server have them.
#pragma once

#include <string>
#include <vector>

namespace brett::records {

// A game from the usual start.
struct GgfGame {
  std::string black;
  std::string white;
  std::string result = "?";  // Black's margin, perhaps followed by ":r" (resigned) or ":t" (time).
  double seconds = 0;        // On each clock.
  double increment = 0;
  std::vector<std::string> moves;  // With every pass.
};

// One line, without its newline.
std::string ToGgf(const GgfGame& game);

}  // namespace brett::records
