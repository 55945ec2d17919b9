// FewMoves with AVX-512, which works out all the moves at once.
#pragma once

#include "engine/othello/kernels/eight_boards.h"
#include "engine/othello/kernels/solver_cost.h"

BRETT_TARGET_BEGIN
namespace brett::othello::BRETT_TARGET {

struct FewSquares : EightSquares {
  [[gnu::always_inline]] explicit FewSquares(Bitboard squares)
      : EightSquares(SpreadSquares(squares)), used((1 << Count(squares)) - 1) {}

  LaneMask used;
};

template <int kEmpties>
class FewMoves {
 public:
  [[gnu::always_inline]] FewMoves(Board board, Bitboard moves, Bitboard odd,
                                  const FewSquares& squares) {
    const Eight mover = Everywhere(board.mover);
    const Eight opponent = Everywhere(board.opponent);
    const Eight flips = squares.Flips(mover, opponent);
    mine_ = mover | flips | squares.bits();
    theirs_ = opponent ^ flips;
    replies_ = LegalMovesOfEach(theirs_, mine_);
    const Aftermath<Eight> after = {squares.bits(), mine_, theirs_, replies_};
    const LaneMask legal = squares.used & Overlap(squares.bits(), Everywhere(moves));
    costs_ = _mm512_mask_cvtepi64_epi16(Taken(), legal,
                                        Raw(SolverCost<kEmpties>(after, odd, Counter{})));
  }

  [[gnu::always_inline]] SolverMove TakeCheapest() {
    const int lane = _mm_cvtsi128_si32(_mm_minpos_epu16(costs_)) >> 16;
    costs_ = _mm_mask_mov_epi16(costs_, 1 << lane, Taken());
    return {{theirs_[lane], mine_[lane]}, replies_[lane]};
  }

 private:
  struct Counter {
    Eight operator()(Eight squares) const { return CountEach(squares); }
  };

  static __m128i Taken() { return _mm_set1_epi16(-1); }

  Eight mine_;
  Eight theirs_;
  Eight replies_;
  __m128i costs_;
};

}  // namespace brett::othello::BRETT_TARGET
BRETT_TARGET_END
