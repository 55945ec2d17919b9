// Playing weaker on purpose, in the ways that people do.
#pragma once

#include <array>
#include <string>

#include "absl/strings/string_view.h"
#include "engine/othello/search/root_search.h"
#include "engine/support/random.h"

namespace brett::othello {

struct Level {
  absl::string_view name;
  int depth;
  int solved_empties;  // From this many empty squares on, it counts to the end and makes no error.
  int considered_moves;   // It chooses among the best so many.
  int greed_percent;      // How much it goes by the discs, edges and corners that a move gains now.
  int oversight_percent;  // How often it misses the best reply to a move.
  Score blur;             // It misjudges each move by up to this much, either way.
};

// A blur that drowns any score.
inline constexpr Score kBlind = 1 << 28;

inline constexpr std::array<Level, 11> kLevels = {{
    {"1", 1, 0, kSquareCount, 100, 0, 6 * kDisc},
    {"2", 1, 2, kSquareCount, 82, 60, 5 * kDisc},
    {"3", 1, 3, kSquareCount, 60, 50, 4 * kDisc},
    {"4", 1, 5, kSquareCount, 33, 30, 4 * kDisc},
    {"5", 2, 8, kSquareCount, 15, 18, 4 * kDisc},
    {"6", 3, 10, kSquareCount, 6, 8, 15 * kDisc / 4},
    {"7", 3, 11, 4, 0, 2, 3 * kDisc},
    {"8", 5, 13, 3, 0, 0, 5 * kDisc / 2},
    {"9", 7, 16, 2, 0, 0, 9 * kDisc / 4},
    {"10", 11, 19, 2, 0, 0, 3 * kDisc / 2},
    {"random", 1, 0, kSquareCount, 0, 0, kBlind},
}};

// Null for full strength.
const Level* FindLevel(absl::string_view name);

std::string DescribeLevel(const Level& level);

// Moves to the front of `moves` the one that looks best to a player of that level.
void Misjudge(const Level& level, const CpuPath& path, SearchContext& context, Board board,
              Random random, std::vector<RootMove>& moves);

}  // namespace brett::othello
