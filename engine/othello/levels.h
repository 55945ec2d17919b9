// Playing weaker on purpose.
#pragma once

#include <array>

#include "engine/othello/score.h"

namespace brett::othello {

struct Level {
  int depth;
  int solved_empties;  // From this many empty squares on, it sees to the end.
  Score blur;          // It misjudges each move by up to this much, either way.
};

// Level 1 comes first.
inline constexpr std::array<Level, 10> kLevels = {{
    {1, 0, 24 * kDisc},
    {1, 2, 12 * kDisc},
    {2, 4, 8 * kDisc},
    {2, 6, 5 * kDisc},
    {3, 8, 3 * kDisc},
    {4, 10, 2 * kDisc},
    {6, 12, kDisc},
    {8, 14, kDisc / 2},
    {11, 18, 0},
    {14, 20, 0},
}};

}  // namespace brett::othello
