// FewMoves with AVX-512, which works out all the moves at once.
#pragma once

#include "engine/othello/kernels/eight_boards.h"
#include "engine/othello/kernels/solver_cost.h"

BRETT_TARGET_BEGIN
namespace brett::othello::BRETT_TARGET {

template <int kEmpties>
class FewMoves {
 public:
  [[gnu::always_inline]] FewMoves(Board board, Bitboard moves, Bitboard odd)
      : squares_(SpreadSquares(moves)) {
    const EightSquares squares(squares_);
    const Eight mover = Everywhere(board.mover);
    const Eight opponent = Everywhere(board.opponent);
    flips_ = squares.Flips(mover, opponent);
    Aftermath<Eight> after = {squares.bits(), mover | flips_ | squares.bits(), opponent ^ flips_};
    after.replies = replies_ = LegalMovesOfEach(after.theirs, after.mine);
    costs_ = _mm512_mask_cvtepi64_epi16(Taken(), (1 << Count(moves)) - 1,
                                        Raw(SolverCost<kEmpties>(after, odd, Counter{})));
  }

  [[gnu::always_inline]] SolverMove TakeCheapest() {
    const int lane = _mm_cvtsi128_si32(_mm_minpos_epu16(costs_)) >> 16;
    costs_ = _mm_mask_mov_epi16(costs_, 1 << lane, Taken());
    return {static_cast<Square>(squares_[lane]), flips_[lane], replies_[lane]};
  }

 private:
  struct Counter {
    Eight operator()(Eight squares) const { return CountEach(squares); }
  };

  static __m128i Taken() { return _mm_set1_epi16(-1); }

  Eight squares_;
  Eight flips_;
  Eight replies_;
  __m128i costs_;
};

}  // namespace brett::othello::BRETT_TARGET
BRETT_TARGET_END
