#pragma once

#include <array>

#include "engine/othello/board.h"
#include "engine/othello/edge_stability.h"

namespace brett::othello {

// The squares whose whole line along one axis is filled. The edges are the columns on which a step
// towards higher or lower bits lands only by wrapping round.
template <int kStep, Bitboard kUpEdge, Bitboard kDownEdge>
constexpr Bitboard OnFullLine(Bitboard empties) {
  constexpr Bitboard kUp1 = ~kUpEdge;
  constexpr Bitboard kUp2 = kUp1 & (kUp1 << kStep);
  constexpr Bitboard kUp4 = kUp2 & (kUp2 << 2 * kStep);
  constexpr Bitboard kDown1 = ~kDownEdge;
  constexpr Bitboard kDown2 = kDown1 & (kDown1 >> kStep);
  constexpr Bitboard kDown4 = kDown2 & (kDown2 >> 2 * kStep);
  empties |= ((empties << kStep) & kUp1) | ((empties >> kStep) & kDown1);
  empties |= ((empties << 2 * kStep) & kUp2) | ((empties >> 2 * kStep) & kDown2);
  empties |= ((empties << 4 * kStep) & kUp4) | ((empties >> 4 * kStep) & kDown4);
  return ~empties;
}

inline constexpr Bitboard kSides = kColumnA | kColumnH;
inline constexpr Bitboard kEnds = 0xff000000000000ff;

// A set of squares for each of row, column and the two diagonals.
using Axes = std::array<Bitboard, 4>;

// The squares that no move along an axis can turn, since they lie on a full line or at its end.
constexpr Axes SettledAxes(Bitboard empties) {
  return {OnFullLine<1, kColumnA, kColumnH>(empties) | kSides, OnFullLine<8, 0, 0>(empties) | kEnds,
          OnFullLine<7, kColumnH, kColumnA>(empties) | kEdges,
          OnFullLine<9, kColumnA, kColumnH>(empties) | kEdges};
}

// The squares that, on every axis, are settled or lie next to a `stable` disc. A shift that wraps
// round lands on an edge, which is settled on that axis anyway.
[[gnu::always_inline]] constexpr Bitboard Sheltered(const Axes& settled, Bitboard stable) {
  return (settled[0] | stable << 1 | stable >> 1) & (settled[1] | stable << 8 | stable >> 8) &
         (settled[2] | stable << 7 | stable >> 7) & (settled[3] | stable << 9 | stable >> 9);
}

// Some of the `discs` that can never be turned.
inline Bitboard StableDiscs(Bitboard discs, Bitboard empties) {
  const Axes settled = SettledAxes(empties);
  Bitboard stable = StableEdgeDiscs(discs, ~(discs | empties));
  while (const Bitboard more = discs & Sheltered(settled, stable) & ~stable) stable |= more;
  return stable;
}

}  // namespace brett::othello
