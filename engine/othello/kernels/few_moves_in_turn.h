// FewMoves for CPUs that work on one move at a time.
#pragma once

#include <algorithm>
#include <array>

#include "engine/othello/kernels/kernels.h"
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
    unsigned index = 0;
    for (const Square square : Squares(moves)) {
      const Board next = board.After(square, Flips(board, square));
      const Aftermath<Bitboard> after = {Bit(square), next.opponent, next.mover, LegalMoves(next)};
      moves_[index] = {next, after.replies};
      order_[index] = SolverCost<kEmpties>(after, odd, Counter{}) * 8 + index;
      cheapest_ = std::min(cheapest_, order_[index++]);
    }
  }

  [[gnu::always_inline]] SolverMove TakeCheapest() {
    if (cheapest_ == kTaken) {
#pragma GCC unroll 8
      for (const unsigned order : order_) cheapest_ = std::min(cheapest_, order);
    }
    const unsigned index = cheapest_ % 8;
    order_[index] = cheapest_ = kTaken;
    return moves_[index];
  }

 private:
  static constexpr unsigned kTaken = ~0U;

  struct Counter {
    Bitboard operator()(Bitboard squares) const { return Count(squares); }
  };

  std::array<SolverMove, 8> moves_;
  std::array<unsigned, 8> order_;  // A cost, with the move's index in its lowest bits.
  unsigned cheapest_ = kTaken;     // Known only for the first move.
};

}  // namespace brett::othello::BRETT_TARGET
BRETT_TARGET_END
