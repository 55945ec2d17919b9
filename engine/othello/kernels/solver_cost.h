#pragma once

#include "engine/othello/board.h"
#include "engine/support/target.h"

BRETT_TARGET_BEGIN
namespace brett::othello::BRETT_TARGET {

struct SolverMove {
  Square square;
  Bitboard flips;
  Bitboard replies;
};

// What a move near the end leads to. For one move, or for a vector of them.
template <class Squares>
struct Aftermath {
  Squares move;
  Squares mine;
  Squares theirs;
  Squares replies;
};

// How large a tree the move is likely to have: mostly, how many replies it leaves. `count` counts
// the squares in a set.
template <int kEmpties, class Squares, class Counter>
[[gnu::always_inline]] inline Squares SolverCost(const Aftermath<Squares>& after, Bitboard odd,
                                                 Counter count) {
  const auto& [move, mine, theirs, replies] = after;
  const Squares cost = 4 * count(replies) + count(move & ~odd) + count(move & ~kCorners);
  if constexpr (kEmpties <= 6) return cost + 2 * count(replies & kCorners) + count(move & ~odd);
  // Empty squares beside the mover's discs may become replies later.
  const Squares row = mine | ((mine << 1) & ~kColumnA) | ((mine >> 1) & ~kColumnH);
  const Squares exposed = (row | (row << 8) | (row >> 8)) & ~(mine | theirs);
  return cost + 3 * count(replies & kCorners) + 2 * count(move & ~kCorners) + count(exposed);
}

}  // namespace brett::othello::BRETT_TARGET
BRETT_TARGET_END
