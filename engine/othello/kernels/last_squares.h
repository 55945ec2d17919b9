// Plays out the very last squares, one move after another.
#pragma once

#include <array>
#include <cstdint>

#include "engine/othello/kernels/kernels.h"

namespace brett::othello {

// By place in a line of eight and the mover's discs on it: how many discs a move there turns, if
// the opponent has all the rest.
inline constexpr auto kLastFlipCounts = [] {
  std::array<std::array<uint8_t, 256>, 8> counts{};
  for (int place = 0; place < 8; ++place) {
    for (unsigned discs = 0; discs < 256; ++discs) {
      const unsigned above = discs >> (place + 1);
      const unsigned below = discs & ((1U << place) - 1);
      counts[place][discs] = (above != 0 ? std::countr_zero(above) : 0) +
                             (below != 0 ? place - static_cast<int>(std::bit_width(below)) : 0);
    }
  }
  return counts;
}();

inline constexpr std::array<Bitboard, kSquareCount> kNeighboursOf = [] {
  std::array<Bitboard, kSquareCount> neighbours{};
  for (Square square = 0; square < kSquareCount; ++square) {
    neighbours[square] = Surroundings(Bit(square));
  }
  return neighbours;
}();

}  // namespace brett::othello

BRETT_TARGET_BEGIN
namespace brett::othello::BRETT_TARGET {

// How many discs the owner of `discs` turns on the only empty square. Each multiplication gathers a
// line into the top byte.
[[gnu::always_inline]] inline int CountLastFlips(Bitboard discs, Square square) {
  const int column = square & 7;
  const int row = square >> 3;
  const Rays& rays = kRays[square];
  const auto& across = kLastFlipCounts[column];
  return across[discs >> (8 * row) & 0xff] +
         across[(discs & (rays.up[2] | rays.down[2])) * kColumnA >> 56] +
         across[(discs & (rays.up[3] | rays.down[3])) * kColumnA >> 56] +
         kLastFlipCounts[row][(discs >> column & kColumnA) * 0x0102040810204080 >> 56];
}

[[gnu::always_inline]] inline bool LastSquaresEndAbove(Board board, int alpha, EmptiesRule rule,
                                                       std::array<Square, 1> last) {
  const int margin = 2 * Count(board.mover) - (kSquareCount - 1);
  if (const int turned = CountLastFlips(board.mover, last[0]); turned != 0) {
    return margin + 2 * turned + 1 > alpha;
  }
  if (margin + 1 <= alpha) return false;
  if (const int turned = CountLastFlips(board.opponent, last[0]); turned != 0) {
    return margin - 2 * turned - 1 > alpha;
  }
  return FinalMargin(board, rule) > alpha;
}

// With so few squares left, trying each is cheaper than generating moves.
template <size_t kCount>
inline bool LastSquaresEndAbove(Board board, int alpha, EmptiesRule rule,
                                std::array<Square, kCount> squares) {
  for (const bool passed : {false, true}) {
    bool moved = false;
#pragma GCC unroll 3
    for (size_t i = 0; i < kCount; ++i) {
      if ((kNeighboursOf[squares[i]] & board.opponent) == 0) continue;
      const Bitboard flips = Flips(board, squares[i]);
      if (flips == 0) continue;
      std::array<Square, kCount - 1> others;
      for (size_t j = 0; j < kCount - 1; ++j) others[j] = squares[j < i ? j : j + 1];
      if (!LastSquaresEndAbove(board.After(squares[i], flips), -alpha - 1, rule, others)) {
        return !passed;
      }
      moved = true;
    }
    if (moved) return passed;
    board = board.AfterPass();
    alpha = -alpha - 1;
  }
  return FinalMargin(board, rule) > alpha;
}

// Whether the mover ends more than `alpha` discs ahead, with three empties or fewer.
template <int kEmpties>
[[gnu::always_inline]] inline bool EndsAboveWithFew(Board board, int alpha, EmptiesRule rule) {
  std::array<Square, kEmpties> squares;
  Bitboard empties = board.Empties();
  for (Square& square : squares) {
    square = First(empties);
    empties &= empties - 1;
  }
  if constexpr (kEmpties == 3) {
    // A square that is alone in its quadrant goes first.
    const auto [a, b, c] = squares;
    const bool c_first = ((a ^ b) & kQuadrantBits) == 0;
    const bool b_first = ((a ^ c) & kQuadrantBits) == 0 && !c_first;
    const Square not_c = b_first ? b : a;
    squares = {c_first ? c : not_c, b_first ? a : b, c_first ? a : c};
  }
  return LastSquaresEndAbove(board, alpha, rule, squares);
}

}  // namespace brett::othello::BRETT_TARGET
BRETT_TARGET_END
