// HeldBoard is a board in the form that suits the CPU for playing several moves in a row.
//
// Try(square) gives the discs that a move there would turn, which count as false if there are none.
// After(square, turned) plays that move.
#pragma once

#include <array>

#include "engine/othello/kernels/kernels.h"

namespace brett::othello {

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

#ifdef BRETT_TARGET_AVX2

// The discs stay in vector registers, since each move would wait for their trip out and back.
class HeldBoard {
 public:
  struct Turned {
    __m256i by_axis;

    explicit operator bool() const { return _mm256_testz_si256(by_axis, by_axis) == 0; }
  };

  explicit HeldBoard(Board board) : HeldBoard(Broadcast(board.mover), Broadcast(board.opponent)) {}

  Board board() const { return {mover_[0], opponent_[0]}; }
  [[gnu::always_inline]] Bitboard Moves() const { return LegalMoves(mover_, opponent_); }
  [[gnu::always_inline]] Turned Try(Square square) const {
    return {reinterpret_cast<__m256i>(FlipsByAxis(mover_, opponent_, square))};
  }

  [[gnu::always_inline]] HeldBoard After(Square square, Turned turned) const {
    const __m256i pairs =
        turned.by_axis | _mm256_shuffle_epi32(turned.by_axis, _MM_SHUFFLE(1, 0, 3, 2));
    const auto flips = reinterpret_cast<Lanes>(pairs | _mm256_permute2x128_si256(pairs, pairs, 1));
    return {opponent_ ^ flips, (mover_ | Broadcast(Bit(square))) ^ flips};
  }
  HeldBoard AfterPass() const { return {opponent_, mover_}; }

 private:
  HeldBoard(Lanes mover, Lanes opponent) : mover_(mover), opponent_(opponent) {}

  Lanes mover_;
  Lanes opponent_;
};

#else

class HeldBoard {
 public:
  explicit HeldBoard(Board board) : board_(board) {}

  Board board() const { return board_; }
  Bitboard Moves() const { return LegalMoves(board_); }
  Bitboard Try(Square square) const {
    return (kNeighboursOf[square] & board_.opponent) != 0 ? Flips(board_, square) : 0;
  }

  HeldBoard After(Square square, Bitboard turned) const {
    return HeldBoard(board_.After(square, turned));
  }
  HeldBoard AfterPass() const { return HeldBoard(board_.AfterPass()); }

 private:
  Board board_;
};

#endif

// For a legal move.
[[gnu::always_inline]] inline HeldBoard Play(const HeldBoard& held, Square move) {
  return held.After(move, held.Try(move));
}

}  // namespace brett::othello::BRETT_TARGET
BRETT_TARGET_END
