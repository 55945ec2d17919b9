#pragma once

#include "engine/othello/board.h"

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

// Some of the `discs` that can never be turned: those which, on every axis, lie on a full line or
// next to the edge or to another such disc.
constexpr Bitboard StableDiscs(Bitboard discs, Bitboard empties) {
  constexpr Bitboard kSides = kColumnA | kColumnH;
  constexpr Bitboard kEnds = 0xff000000000000ff;
  const Bitboard row = OnFullLine<1, kColumnA, kColumnH>(empties) | kSides;
  const Bitboard column = OnFullLine<8, 0, 0>(empties) | kEnds;
  const Bitboard rising = OnFullLine<7, kColumnH, kColumnA>(empties) | kSides | kEnds;
  const Bitboard falling = OnFullLine<9, kColumnA, kColumnH>(empties) | kSides | kEnds;

  // A shift that wraps round lands on an edge, which counts as safe on that axis anyway.
  Bitboard stable = discs & row & column & rising & falling;
  for (Bitboard before = 0; stable != before;) {
    before = stable;
    stable = discs & (row | stable << 1 | stable >> 1) & (column | stable << 8 | stable >> 8) &
             (rising | stable << 7 | stable >> 7) & (falling | stable << 9 | stable >> 9);
  }
  return stable;
}

}  // namespace brett::othello
