// The last four squares with AVX-512: all 24 orders of them are played out, with no pruning and no
// branch to mispredict.
//
// A lane always plays the same square. The other three are told by a "step" of 1, 2 or 3, which is
// XORed with the number of the lane, so that every exchange between lanes is a constant.
#pragma once

#include <array>

#include "engine/othello/kernels/four_squares.h"

BRETT_TARGET_BEGIN
namespace brett::othello::BRETT_TARGET {

class LastFour {
 public:
  using Margins = int64_t __attribute__((vector_size(64)));

  [[gnu::always_inline]] LastFour(Bitboard empties, EmptiesRule rule)
      : squares_(empties), per_empty_(Margins{} + (rule == EmptiesRule::kWinner ? 1 : 0)) {}

  // The final margin after a move on each lane's square.
  [[gnu::always_inline]] Margins OfFirstMoves(Board board) const {
    const EightBoards boards = {Everywhere(board.mover), Everywhere(board.opponent)};
    const Eight turned = squares_.Try(boards).by_mover;
    return turned != 0 ? -WithThreeLeft(squares_.Play(boards, turned)) : kIllegal;
  }

 private:
  static constexpr Margins kIllegal = Margins{} - int64_t{2} * kSquareCount;
  static constexpr Eight kLane = {0, 1, 2, 3, 4, 5, 6, 7};
  static constexpr Eight kSquare = kLane % 4;

  static Margins Counts(Eight squares) { return reinterpret_cast<Margins>(CountEach(squares)); }
  static Margins Max(Margins a, Margins b) { return a > b ? a : b; }

  // No std::pair, which is compiled without AVX-512 and so cannot hold these vectors.
  struct Moved {
    EightBoards boards;
    Eight turned;
  };

  // `options` is zero where the mover has no move on any square.
  [[gnu::always_inline]] Moved Move(EightBoards boards, Turned turned, Eight options) const {
    const auto passes = options == 0;
    const Eight discs = passes ? turned.by_opponent : turned.by_mover;
    const EightBoards before = {passes ? boards.opponent : boards.mover,
                                passes ? boards.mover : boards.opponent};
    return {squares_.Play(before, discs), discs};
  }

  // Where neither side could move, `margins` is an illegal one, negated by the pass.
  [[gnu::always_inline]] Margins OrFinal(Margins margins, EightBoards boards, int empties) const {
    const Margins lead = Counts(boards.mover) - Counts(boards.opponent);
    const Margins bonus = per_empty_ * empties;
    return margins != -kIllegal ? margins
           : lead > 0           ? lead + bonus
           : lead < 0           ? lead - bonus
                                : lead;
  }

  // The twelve second moves take a vector and a half: steps 1 and 2 from the first move, then 3.
  // This brings the three replies to each first move back to that move's lane.
  template <class Lanes>
  [[gnu::always_inline]] static std::array<Lanes, 3> Replies(Lanes near, Lanes far) {
    return {Pick(near, kSquare ^ 1), Pick(near, 4 + (kSquare ^ 2)), Pick(far, kSquare ^ 3)};
  }

  // For the movers of `boards`, on which each lane's own square has just been played.
  [[gnu::always_inline]] Margins WithThreeLeft(EightBoards boards) const {
    constexpr Eight kNear = kSquare ^ (1 + kLane / 4);
    constexpr Eight kFar = kSquare ^ 3;
    const Turned near_tries = squares_.Try(boards.From(kNear));
    const Turned far_tries = squares_.Try(boards.From(kFar));
    const auto tries = Replies(near_tries.by_mover, far_tries.by_mover);
    const Eight options = tries[0] | tries[1] | tries[2];
    const auto [near, near_turned] = Move(boards.From(kNear), near_tries, Pick(options, kNear));
    const auto [far, far_turned] = Move(boards.From(kFar), far_tries, Pick(options, kFar));

    const Margins after_near =
        kLane < 4 ? WithTwoLeft<1>(near, kSquare) : WithTwoLeft<2>(near, 4 + kSquare);
    const Margins after_far = WithTwoLeft<3>(far, kSquare);
    const auto replies = Replies(near_turned != 0 ? -OrFinal(after_near, near, 2) : kIllegal,
                                 far_turned != 0 ? -OrFinal(after_far, far, 2) : kIllegal);
    const Margins best = Max(Max(replies[0], replies[1]), replies[2]);
    return OrFinal(options == 0 ? -best : best, boards, 3);
  }

  // The same for the four boards in `lanes`, on which the square kStep away is taken too. The
  // halves of the vector try one of the other two steps each.
  template <int kStep>
  [[gnu::always_inline]] Margins WithTwoLeft(EightBoards all, Eight lanes) const {
    constexpr int kOtherStep = kStep == 1 ? 2 : 1;
    constexpr Eight kThird = kLane ^ kOtherStep ^ (kLane / 4 * kStep);
    constexpr Eight kSibling = kLane ^ 4 ^ kStep;
    const EightBoards boards = all.From(lanes ^ kLane ^ kThird);
    const Turned tries = squares_.Try(boards);
    const Eight options = tries.by_mover | Pick(tries.by_mover, kSibling);
    const auto [after, turned] = Move(boards, tries, options);
    const Margins last = WithOneLeft(Pick(after.mover, kLane ^ kStep));
    const Margins margins = turned != 0 ? -Pick(last, kLane ^ kStep) : kIllegal;
    const Margins best = Max(margins, Pick(margins, kSibling));
    return Pick(options == 0 ? -best : best, kSquare ^ kOtherStep);
  }

  // Here each lane's own square is the empty one.
  [[gnu::always_inline]] Margins WithOneLeft(Eight mover) const {
    const auto [by_mover, by_opponent] = squares_.TryLast(mover);
    const Margins lead = 2 * Counts(mover) - (kSquareCount - 1);
    const Margins untouched = lead > 0 ? per_empty_ : -per_empty_;
    const Margins after_pass = by_opponent != 0 ? -2 * Counts(by_opponent) - 1 : untouched;
    return lead + (by_mover != 0 ? 2 * Counts(by_mover) + 1 : after_pass);
  }

  const FourSquares squares_;
  const Margins per_empty_;  // What the winner gets for each.
};

[[gnu::always_inline]] inline bool LastFourEndAbove(Board board, Bitboard /*moves*/, int alpha,
                                                    Bitboard /*odd*/, EmptiesRule rule) {
  const LastFour::Margins margins = LastFour(board.Empties(), rule).OfFirstMoves(board);
  return _mm512_cmpgt_epi64_mask(reinterpret_cast<__m512i>(margins), _mm512_set1_epi64(alpha)) != 0;
}

}  // namespace brett::othello::BRETT_TARGET
BRETT_TARGET_END
