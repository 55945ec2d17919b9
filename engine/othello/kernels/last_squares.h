// Plays out the very last squares, one move after another.
#pragma once

#include <array>
#include <cstdint>

#include "engine/othello/kernels/held_board.h"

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

[[gnu::always_inline]] inline bool LastSquaresEndAbove(const HeldBoard& held, int alpha,
                                                       EmptiesRule rule,
                                                       std::array<Square, 1> last) {
  const Bitboard mover = held.board().mover;
  const Board board = {mover, ~mover ^ Bit(last[0])};
  const int margin = 2 * Count(board.mover) - (kSquareCount - 1);
  const int turned = CountLastFlips(board.mover, last[0]);
  // A mover who is too far behind fails even if it must pass, so one branch serves both cases.
  if ((turned | static_cast<int>(margin < alpha)) != 0) [[likely]] {
    return margin + 2 * turned + 1 > alpha;
  }
  if (const int lost = CountLastFlips(board.opponent, last[0]); lost != 0) {
    return margin - 2 * lost - 1 > alpha;
  }
  return FinalMargin(board, rule) > alpha;
}

// With so few squares left, trying each is cheaper than generating moves.
template <size_t kCount>
[[gnu::always_inline]] inline bool LastSquaresEndAbove(HeldBoard held, int alpha, EmptiesRule rule,
                                                       std::array<Square, kCount> squares) {
  for (const bool passed : {false, true}) {
    bool moved = false;
#pragma GCC unroll 3
    for (size_t i = 0; i < kCount; ++i) {
      const auto turned = held.Try(squares[i]);
      if (!turned) continue;
      std::array<Square, kCount - 1> others;
#pragma GCC unroll 2
      for (size_t j = 0; j < kCount - 1; ++j) others[j] = squares[j < i ? j : j + 1];
      if (!LastSquaresEndAbove(held.After(squares[i], turned), -alpha - 1, rule, others)) {
        return !passed;
      }
      moved = true;
    }
    if (moved) return passed;
    held = held.AfterPass();
    alpha = -alpha - 1;
  }
  return FinalMargin(held.board(), rule) > alpha;
}

// Swaps the squares if `wanted`. GCC would turn anything plainer into a branch, often mispredicted.
inline void SwapIf(bool wanted, Square& a, Square& b) {
  const int difference = (a ^ b) & -static_cast<int>(wanted);
  a ^= difference;
  b ^= difference;
}

// Whether the mover ends more than `alpha` discs ahead, with three empties or fewer.
template <int kEmpties>
[[gnu::always_inline]] inline bool EndsAboveWithFew(const HeldBoard& held, Bitboard empties,
                                                    int alpha, EmptiesRule rule) {
  std::array<Square, kEmpties> squares;
#pragma GCC unroll 3
  for (Square& square : squares) {
    square = First(empties);
    empties &= empties - 1;
  }
  if constexpr (kEmpties == 3) {
    // A square that is alone in its quadrant goes first.
    auto& [a, b, c] = squares;
    const bool c_first = ((a ^ b) & kQuadrantBits) == 0;
    SwapIf(((a ^ c) & kQuadrantBits) == 0, a, b);
    SwapIf(c_first, a, c);
  }
  return LastSquaresEndAbove(held, alpha, rule, squares);
}

}  // namespace brett::othello::BRETT_TARGET
BRETT_TARGET_END
