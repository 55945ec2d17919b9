// Playing weaker on purpose.
#pragma once

#include <array>

#include "absl/strings/string_view.h"
#include "engine/othello/score.h"

namespace brett::othello {

struct Level {
  absl::string_view name;
  int depth;
  int solved_empties;  // From this many empty squares on, it sees to the end.
  Score blur;          // It misjudges each move by up to this much, either way.
};

// A blur that drowns any score.
inline constexpr Score kBlind = 1 << 28;

inline constexpr std::array<Level, 11> kLevels = {{
    {"1", 1, 0, 24 * kDisc},
    {"2", 1, 2, 12 * kDisc},
    {"3", 2, 4, 8 * kDisc},
    {"4", 2, 6, 5 * kDisc},
    {"5", 3, 8, 3 * kDisc},
    {"6", 4, 10, 2 * kDisc},
    {"7", 6, 12, kDisc},
    {"8", 8, 14, kDisc / 2},
    {"9", 11, 18, 0},
    {"10", 14, 20, 0},
    {"random", 1, 0, kBlind},
}};

}  // namespace brett::othello
