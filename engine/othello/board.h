// The Othello board as two bit sets, and what follows from them without generating moves.
#pragma once

#include <algorithm>
#include <bit>
#include <compare>
#include <cstdint>

namespace brett::othello {

// Bit 0 is a1, bit 7 is h1, bit 63 is h8.
using Bitboard = uint64_t;
using Square = int;

inline constexpr int kSquareCount = 64;
inline constexpr Square kPassMove = 64;
inline constexpr Square kNoMove = 65;

inline constexpr Bitboard kCorners = 0x8100000000000081;
inline constexpr Bitboard kColumnA = 0x0101010101010101;
inline constexpr Bitboard kColumnH = 0x8080808080808080;
inline constexpr Bitboard kEdges = 0xff818181818181ff;
inline constexpr Bitboard kInnerColumns = ~(kColumnA | kColumnH);

constexpr Bitboard Bit(Square square) { return Bitboard{1} << square; }
constexpr int Count(Bitboard squares) { return std::popcount(squares); }
// Of a set that is not empty. std::countr_zero would spend a branch on the empty one.
constexpr Square First(Bitboard squares) { return __builtin_ctzll(squares); }

// Lets a range-based for loop visit the squares of a bitboard, a1 first.
class Squares {
 public:
  constexpr explicit Squares(Bitboard squares) : rest_(squares) {}
  constexpr Squares begin() const { return *this; }
  static constexpr Squares end() { return Squares(0); }
  constexpr Square operator*() const { return First(rest_); }
  constexpr void operator++() { rest_ &= rest_ - 1; }
  constexpr bool operator==(const Squares&) const = default;

 private:
  Bitboard rest_;
};

// The squares that touch any of `squares`, and those squares themselves.
constexpr Bitboard Surroundings(Bitboard squares) {
  const Bitboard row = squares | ((squares << 1) & ~kColumnA) | ((squares >> 1) & ~kColumnH);
  return row | (row << 8) | (row >> 8);
}

// The bits of a square's number that tell its quadrant.
inline constexpr int kQuadrantBits = 0b100100;

constexpr Bitboard QuadrantOf(Square square) {
  return Bitboard{0x0f0f0f0f} << (square & kQuadrantBits);
}

// Seen from the side to move, so that the search need not know colours.
struct Board {
  Bitboard mover;
  Bitboard opponent;

  constexpr Bitboard Empties() const { return ~(mover | opponent); }
  constexpr Board AfterPass() const { return {opponent, mover}; }
  constexpr Board After(Square move, Bitboard flips) const {
    return {opponent ^ flips, mover | flips | Bit(move)};
  }
  constexpr auto operator<=>(const Board&) const = default;
};

inline constexpr Board kStartBoard = {0x0000000810000000, 0x0000001008000000};

// Who is credited with the squares that are empty when the game ends.
enum class EmptiesRule { kWinner, kNobody };

// The mover's margin in discs, if the game ends on `board`.
constexpr int FinalMargin(Board board, EmptiesRule rule) {
  const int margin = Count(board.mover) - Count(board.opponent);
  if (rule == EmptiesRule::kNobody || margin == 0) return margin;
  return margin > 0 ? margin + Count(board.Empties()) : margin - Count(board.Empties());
}

inline constexpr int kSymmetryCount = 8;

// Where one of the board's symmetries takes a square. Symmetry 0 leaves it in place.
constexpr Square Reflect(Square square, int symmetry) {
  if ((symmetry & 1) != 0) square ^= 7;
  if ((symmetry & 2) != 0) square ^= 56;
  return (symmetry & 4) != 0 ? (square % 8) * 8 + square / 8 : square;
}

constexpr Board Reflect(Board board, int symmetry) {
  Board image = {0, 0};
  for (const Square square : Squares(board.mover)) image.mover |= Bit(Reflect(square, symmetry));
  for (const Square square : Squares(board.opponent)) {
    image.opponent |= Bit(Reflect(square, symmetry));
  }
  return image;
}

// The same for all reflections of a board.
constexpr Board Canonical(Board board) {
  Board least = board;
  for (int symmetry = 1; symmetry < kSymmetryCount; ++symmetry) {
    least = std::min(least, Reflect(board, symmetry));
  }
  return least;
}

}  // namespace brett::othello
