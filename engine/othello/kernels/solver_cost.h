#pragma once

#include "engine/othello/board.h"
#include "engine/support/target.h"

BRETT_TARGET_BEGIN
namespace brett::othello::BRETT_TARGET {

struct SolverMove {
  Board after;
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

// The squares that touch one of `squares`.
template <class Squares>
[[gnu::always_inline]] inline Squares Beside(Squares squares) {
  const Squares in_row = ((squares << 1) & ~kColumnA) | ((squares >> 1) & ~kColumnH);
  return in_row | ((in_row | squares) << 8) | ((in_row | squares) >> 8);
}

// How large a tree the move is likely to have: mostly, how many replies it leaves. `count` counts
// the squares in a set. The weights are fitted to the size of proofs, as docs/othello.md tells.
template <int kEmpties, class Squares, class Counter>
[[gnu::always_inline]] inline Squares SolverCost(const Aftermath<Squares>& after, Bitboard odd,
                                                 Counter count) {
  const auto& [move, mine, theirs, replies] = after;
  const Squares empties = ~(mine | theirs);
  const Squares good_replies = count(replies & kCorners) + count(replies & ~Beside(empties));
  const Squares no_corner = count(move & ~kCorners);
  const Squares cost = 8 * count(replies) + 3 * good_replies + 2 * count(move & ~odd) +
                       2 * no_corner + count(kEdges & ~mine);
  if constexpr (kEmpties <= 6) return cost;
  // Empty squares beside the mover's discs may become replies later.
  return cost + good_replies + no_corner + count(Beside(mine) & empties);
}

// An order that plays no move to find out: odd quadrants first, and then corners.
[[gnu::always_inline]] inline Square TakeLikeliest(Bitboard& moves, Bitboard odd) {
  Bitboard likeliest = moves;
#pragma GCC unroll 2
  for (const Bitboard good : {odd, kCorners}) {
    likeliest = (likeliest & good) != 0 ? likeliest & good : likeliest;
  }
  moves ^= likeliest & -likeliest;
  return First(likeliest);
}

}  // namespace brett::othello::BRETT_TARGET
BRETT_TARGET_END
