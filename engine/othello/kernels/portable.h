// Move generation and flips for any CPU.
#pragma once

#include <bit>

#include "engine/othello/board.h"
#include "engine/othello/kernels/rays.h"

namespace brett::othello::portable {

// The squares just beyond each run of `crossable` discs that begins beside a `mover` disc.
template <int kStep>
constexpr Bitboard RunEnds(Bitboard mover, Bitboard crossable) {
  // Runs grow by one, one, two and two squares: six is the longest.
  const Bitboard pairs_up = crossable & (crossable << kStep);
  Bitboard up = crossable & (mover << kStep);
  up |= crossable & (up << kStep);
  up |= pairs_up & (up << 2 * kStep);
  up |= pairs_up & (up << 2 * kStep);
  const Bitboard pairs_down = pairs_up >> kStep;
  Bitboard down = crossable & (mover >> kStep);
  down |= crossable & (down >> kStep);
  down |= pairs_down & (down >> 2 * kStep);
  down |= pairs_down & (down >> 2 * kStep);
  return (up << kStep) | (down >> kStep);
}

constexpr Bitboard LegalMoves(Board board) {
  const Bitboard inner = board.opponent & kInnerColumns;  // So that no run wraps round the edge.
  return board.Empties() &
         (RunEnds<1>(board.mover, inner) | RunEnds<8>(board.mover, board.opponent) |
          RunEnds<7>(board.mover, inner) | RunEnds<9>(board.mover, inner));
}

// On each ray, finds the first square that is not the opponent's. If it is the mover's, the squares
// before it turn.
constexpr Bitboard Flips(Board board, Square move) {
  Bitboard flips = 0;
  for (const Bitboard ray : kRays[move].up) {
    const Bitboard stops = ray & ~board.opponent;
    const Bitboard anchor = stops & -stops & board.mover;
    flips |= (anchor - static_cast<Bitboard>(anchor != 0)) & ray;
  }
  for (const Bitboard ray : kRays[move].down) {
    const Bitboard stops = ray & ~board.opponent;
    const Bitboard anchor = Bit(63 - std::countl_zero(stops | 1)) & ray & board.mover;
    flips |= (-anchor << 1) & ray;
  }
  return flips;
}

// `move` is a legal square or kPassMove.
constexpr Board Play(Board board, Square move) {
  return move == kPassMove ? board.AfterPass() : board.After(move, Flips(board, move));
}

constexpr bool IsOver(Board board) {
  return LegalMoves(board) == 0 && LegalMoves(board.AfterPass()) == 0;
}

}  // namespace brett::othello::portable
