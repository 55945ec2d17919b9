// Compiled once for each instruction set. Margins in this file are whole discs, and every window is
// (alpha, alpha + 1).
#include "engine/othello/search/endgame.h"

#include <algorithm>
#include <array>

#include "engine/othello/kernels/kernels.h"
#include "engine/othello/search/move_list.h"
#include "engine/othello/stability.h"

BRETT_TARGET_BEGIN
namespace brett::othello::BRETT_TARGET {
namespace {

constexpr int kNoMargin = -kSquareCount - 1;

// From here up, sorting the moves and using the table pay for themselves.
constexpr int kSortedEmpties = 7;
constexpr int kTableEmpties = 8;

constexpr std::array<Bitboard, kSquareCount> kQuadrantOf = [] {
  std::array<Bitboard, kSquareCount> quadrants{};
  for (Square square = 0; square < kSquareCount; ++square) {
    quadrants[square] = Bitboard{0x0f0f0f0f} << (square & 0b100100);
  }
  return quadrants;
}();

constexpr std::array<Bitboard, kSquareCount> kNeighboursOf = [] {
  std::array<Bitboard, kSquareCount> neighbours{};
  for (Square square = 0; square < kSquareCount; ++square) {
    neighbours[square] = Surroundings(Bit(square));
  }
  return neighbours;
}();

// Whoever moves into a quadrant with an odd number of empties tends to get its last move too, so
// those moves are tried first. `odd` is always the union of such quadrants.
class Solver {
 public:
  explicit Solver(SearchContext& context) : table_(context.table), rule_(context.rule) {}

  int64_t node_count() const { return node_count_; }

  int Solve(Board board, int alpha, int empties, Bitboard odd) {
    if (empties >= kSortedEmpties) return SolveSorted(board, alpha, empties, odd);
    return empties == 4 ? SolveFour(board, alpha, odd) : SolveUnsorted(board, alpha, empties, odd);
  }

 private:
  // The most that the mover can get, given the discs that the opponent can no longer lose. That is
  // worked out only where it has a fair chance of being no more than alpha.
  static int Ceiling(Board board, int alpha, int empties) {
    const bool hopeless =
        kSquareCount - 2 * Count(board.opponent) > alpha || alpha < 2 * empties - 4;
    if (hopeless) return kSquareCount + 1;
    return kSquareCount - 2 * Count(StableDiscs(board.opponent, board.Empties()));
  }

  int SolveWithoutMove(Board board, int alpha, int empties, Bitboard odd) {
    if (LegalMoves(board.AfterPass()) == 0) return FinalMargin(board, rule_);
    return -Solve(board.AfterPass(), -alpha - 1, empties, odd);
  }

  int SolveSorted(Board board, int alpha, int empties, Bitboard odd) {
    ++node_count_;
    const bool uses_table = empties >= kTableEmpties;
    const Table::Key key = uses_table ? table_.KeyOf(board) : Table::Key{};
    if (const int ceiling = Ceiling(board, alpha, empties); ceiling <= alpha) return ceiling;
    const Bitboard moves = LegalMoves(board);
    if (moves == 0) return SolveWithoutMove(board, alpha, empties, odd);

    // Sorting comes before the look-up, to give the bucket time to arrive.
    MoveList list;
    for (const Square move : Squares(moves)) {
      const Bitboard flips = Flips(board, move);
      const int parity_bonus = (odd & Bit(move)) != 0 ? kCostPerReply / 2 : 0;
      list.Add({flips, move, MobilityCost(board.After(move, flips)) - parity_bonus});
    }

    const Draft draft = DraftOf(empties, Confidence::kFull);
    if (const Table::Entry* known = uses_table ? table_.Find(key) : nullptr) {
      if (known->Covers(draft)) {
        if (known->lower > alpha * kDisc) return WholeDiscs(known->lower);
        if (known->upper <= alpha * kDisc) return WholeDiscs(known->upper);
      }
      for (MoveList::Move& move : list) {
        if (move.square == known->move) move.cost = -kInfinity;
      }
    }

    int best = kNoMargin;
    Square last_move = kNoMove;
    while (best <= alpha && !list.empty()) {
      const MoveList::Move move = list.TakeCheapest();
      last_move = move.square;
      best = std::max(best, -Solve(board.After(move.square, move.flips), -alpha - 1, empties - 1,
                                   odd ^ kQuadrantOf[move.square]));
    }
    if (uses_table) {
      table_.Store(key, draft, alpha * kDisc, (alpha + 1) * kDisc, best * kDisc, last_move);
    }
    return best;
  }

  int SolveUnsorted(Board board, int alpha, int empties, Bitboard odd) {
    ++node_count_;
    if (const int ceiling = Ceiling(board, alpha, empties); ceiling <= alpha) return ceiling;
    const Bitboard moves = LegalMoves(board);
    if (moves == 0) return SolveWithoutMove(board, alpha, empties, odd);

    int best = kNoMargin;
    for (const Bitboard group : {moves & odd & kCorners, moves & odd & ~kCorners,
                                 moves & ~odd & kCorners, moves & ~odd & ~kCorners}) {
      for (const Square move : Squares(group)) {
        best = std::max(best, -Solve(board.After(move, Flips(board, move)), -alpha - 1, empties - 1,
                                     odd ^ kQuadrantOf[move]));
        if (best > alpha) return best;
      }
    }
    return best;
  }

  int SolveFour(Board board, int alpha, Bitboard odd) {
    if (const int ceiling = Ceiling(board, alpha, 4); ceiling <= alpha) return ceiling;
    std::array<Square, 4> squares;
    Bitboard early = board.Empties() & odd;
    Bitboard all = board.Empties();
    for (Square& square : squares) {
      square = First(early != 0 ? early : all);
      early &= early - 1;
      all ^= Bit(square);
    }
    return SolveLast(board, alpha, squares);
  }

  // With so few squares left, trying each is cheaper than generating moves.
  template <size_t kCount>
  int SolveLast(Board board, int alpha, std::array<Square, kCount> squares) {
    if (const int best = TrySquares(board, alpha, squares); best != kNoMargin) return best;
    const int reply = TrySquares(board.AfterPass(), -alpha - 1, squares);
    return reply != kNoMargin ? -reply : FinalMargin(board, rule_);
  }

  template <size_t kCount>
  int TrySquares(Board board, int alpha, std::array<Square, kCount> squares) {
    ++node_count_;
    int best = kNoMargin;
#pragma GCC unroll 4
    for (size_t i = 0; i < kCount; ++i) {
      if ((kNeighboursOf[squares[i]] & board.opponent) == 0) continue;
      const Bitboard flips = Flips(board, squares[i]);
      if (flips == 0) continue;
      std::array<Square, kCount - 1> others;
      for (size_t j = 0; j < kCount - 1; ++j) others[j] = squares[j < i ? j : j + 1];
      best = std::max(best, -SolveLast(board.After(squares[i], flips), -alpha - 1, others));
      if (best > alpha) break;
    }
    return best;
  }

  int SolveLast(Board board, int /*alpha*/, std::array<Square, 1> last) {
    ++node_count_;
    const int margin = 2 * Count(board.mover) - (kSquareCount - 1);
    if (const Bitboard flips = Flips(board, last[0]); flips != 0) {
      return margin + 2 * Count(flips) + 1;
    }
    if (const Bitboard flips = Flips(board.AfterPass(), last[0]); flips != 0) {
      return margin - 2 * Count(flips) - 1;
    }
    return FinalMargin(board, rule_);
  }

  Table& table_;
  const EmptiesRule rule_;
  int64_t node_count_ = 0;
};

}  // namespace

Score SolveEndgame(SearchContext& context, Board board, Score alpha) {
  Bitboard odd = 0;
  for (const Square square : Squares(board.Empties())) odd ^= kQuadrantOf[square];
  Solver solver(context);
  const int margin = solver.Solve(board, WholeDiscs(alpha), Count(board.Empties()), odd);
  context.node_count += solver.node_count();
  return margin * kDisc;
}

}  // namespace brett::othello::BRETT_TARGET
BRETT_TARGET_END
