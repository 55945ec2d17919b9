// FewMoves for CPUs that work on one move at a time.
#pragma once

#include <algorithm>
#include <array>

#include "engine/othello/kernels/held_board.h"
#include "engine/othello/kernels/solver_cost.h"

BRETT_TARGET_BEGIN
namespace brett::othello::BRETT_TARGET {

struct FewSquares {
  explicit FewSquares(Bitboard /*squares*/) {}
};

template <int kEmpties>
class FewMoves {
 public:
  [[gnu::always_inline]] FewMoves(Board board, Bitboard moves, Bitboard odd,
                                  FewSquares /*squares*/) {
    order_.fill(kTaken);
    const HeldBoard held(board);
    unsigned index = 0;
    for (const Square square : Squares(moves)) {
      const HeldBoard played = Play(held, square);
      const Board next = played.board();
      const Aftermath<Bitboard> after = {Bit(square), next.opponent, next.mover, played.Moves()};
      moves_[index] = {next, after.replies};
      order_[index] = SolverCost<kEmpties>(after, odd, Counter{}) * 8 + index;
      cheapest_ = std::min(cheapest_, order_[index++]);
    }
  }

  [[gnu::always_inline]] const SolverMove& TakeCheapest() {
    if (cheapest_ == kTaken) {
#pragma GCC unroll 8
      for (const unsigned order : order_) cheapest_ = std::min(cheapest_, order);
    }
    const unsigned index = cheapest_ % 8;
    order_[index] = cheapest_ = kTaken;
    return moves_[index];
  }

 private:
  static constexpr int kMost = std::min(kEmpties, 8);
  static constexpr unsigned kTaken = ~0U;

  struct Counter {
    Bitboard operator()(Bitboard squares) const { return Count(squares); }
  };

  std::array<SolverMove, kMost> moves_;
  std::array<unsigned, kMost> order_;  // A cost, with the move's index in its lowest bits.
  unsigned cheapest_ = kTaken;         // Known only for the first move.
};

}  // namespace brett::othello::BRETT_TARGET
BRETT_TARGET_END
