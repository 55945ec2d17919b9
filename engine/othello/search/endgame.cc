// Compiled once for each instruction set. Margins in this file are whole discs.
#include "engine/othello/search/endgame.h"

#include <memory>
#include <utility>

#include "engine/othello/kernels/few_moves.h"
#include "engine/othello/kernels/last_four.h"
#include "engine/othello/kernels/last_squares.h"
#include "engine/othello/kernels/stable_bound.h"

BRETT_TARGET_BEGIN
namespace brett::othello::BRETT_TARGET {
namespace {

// Whoever moves into a quadrant with an odd number of empties tends to get its last move too, so
// those moves are tried first. `odd` is always the union of such quadrants.
class Solver {
 public:
  Solver(Board board, EmptiesRule rule, EndingTable* table)
      : last_eight_(board.Empties()), rule_(rule), table_(table) {}

  int64_t node_count() const { return node_count_; }

  // For any number of empties up to kMost.
  template <int kMost>
  bool Enter(Board board, Bitboard moves, int alpha, Bitboard odd) {
    if constexpr (kMost > 1) {
      if (Count(board.Empties()) < kMost) return Enter<kMost - 1>(board, moves, alpha, odd);
    }
    return Solve<kMost>(board, moves, alpha, odd);
  }

 private:
  template <int kEmpties>
  bool Solve(Board board, Bitboard moves, int alpha, Bitboard odd) {
    if constexpr (kEmpties <= 3) {
      return EndsAboveWithFew<kEmpties>(HeldBoard(board), board.Empties(), alpha, rule_);
    } else {
      if (moves == 0) {
        const Bitboard replies = LegalMoves(board.AfterPass());
        if (replies == 0) return FinalMargin(board, rule_) > alpha;
        return !Solve<kEmpties>(board.AfterPass(), replies, -alpha - 1, odd);
      }
      if constexpr (kEmpties == 4) {
        ++node_count_;
        return LastFourEndAbove(board, moves, alpha, odd, rule_);
      } else {
        return !StableDiscsHoldTo(board, alpha, kEmpties) &&
               TryWithTable<kEmpties>(board, moves, alpha, odd);
      }
    }
  }

  template <int kEmpties>
  [[gnu::always_inline]] bool TryWithTable(Board board, Bitboard moves, int alpha, Bitboard odd) {
    EndingTable::Entry& place = table_->PlaceOf(board);
    EndingTable::Entry known = {board.mover, board.opponent, -kSquareCount, kSquareCount};
    if (place.Holds(board)) {
      if (place.lower > alpha || place.upper <= alpha) return place.lower > alpha;
      known = place;
    }
    // FewMoves takes eight at a time.
    Bitboard surplus = 0;
    while (kEmpties > 8 && Count(moves ^ surplus) > 8) surplus |= Bit(First(moves ^ surplus));
    bool is_above = false;
    for (moves ^= surplus; moves != 0 && !is_above; moves = std::exchange(surplus, 0)) {
      if constexpr (kEmpties == 5) {
        is_above = TryByParity<kEmpties>(board, moves, alpha, odd);
      } else {
        is_above = TryByMobility<kEmpties>(board, moves, alpha, odd);
      }
    }
    known.lower = static_cast<int8_t>(is_above ? alpha + 1 : known.lower);
    known.upper = static_cast<int8_t>(is_above ? known.upper : alpha);
    place = known;
    return is_above;
  }

  // With five empties, a better order saves less than it takes to find.
  template <int kEmpties>
  [[gnu::always_inline]] bool TryByParity(Board board, Bitboard moves, int alpha, Bitboard odd) {
    const HeldBoard held(board);
    while (moves != 0) {
      const Square move = TakeLikeliest(moves, odd);
      const HeldBoard after = Play(held, move);
      ++node_count_;
      const Bitboard odd_after = odd ^ QuadrantOf(move);
      if (!Solve<kEmpties - 1>(after.board(), after.Moves(), -alpha - 1, odd_after)) return true;
    }
    return false;
  }

  template <int kEmpties>
  [[gnu::always_inline]] bool TryByMobility(Board board, Bitboard moves, int alpha, Bitboard odd) {
    if constexpr (kEmpties == 8) last_eight_ = FewSquares(board.Empties());
    FewMoves<kEmpties> list = kEmpties > 8
                                  ? FewMoves<kEmpties>(board, moves, odd, FewSquares(moves))
                                  : FewMoves<kEmpties>(board, moves, odd, last_eight_);
    for (int left = Count(moves); left > 0; --left) {
      const auto& [after, replies] = list.TakeCheapest();
      const Square move = First(board.Empties() ^ after.Empties());
      ++node_count_;
      if (!Solve<kEmpties - 1>(after, replies, -alpha - 1, odd ^ QuadrantOf(move))) return true;
    }
    return false;
  }

  FewSquares last_eight_;  // Prepared once, for all the positions that follow.
  const EmptiesRule rule_;
  EndingTable* const table_;
  int64_t node_count_ = 0;
};

}  // namespace

bool EndsAbove(SearchContext& context, Board board, Bitboard moves, int alpha) {
  Bitboard odd = 0;
  for (const Square corner : {0, 7, 56, 63}) {
    odd |= QuadrantOf(corner) * (Count(board.Empties() & QuadrantOf(corner)) & 1);
  }
  if (context.ending_table == nullptr && Count(board.Empties()) > 4) {
    context.ending_table = std::make_unique<EndingTable>();
  }
  Solver solver(board, context.rule, context.ending_table.get());
  const bool is_above = solver.Enter<kSolverEmpties>(board, moves, alpha, odd);
  context.node_count += solver.node_count();
  return is_above;
}

}  // namespace brett::othello::BRETT_TARGET
BRETT_TARGET_END
