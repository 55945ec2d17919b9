#include <gtest/gtest.h>

#include <algorithm>

#include "engine/othello/eval/weights_file.h"
#include "engine/othello/kernels/portable.h"
#include "engine/othello/search/root_search.h"
#include "tests/engine/othello/boards.h"

namespace brett::othello {
namespace {

int Minimax(Board board, EmptiesRule rule) {
  if (portable::IsOver(board)) return FinalMargin(board, rule);
  const Bitboard moves = portable::LegalMoves(board);
  if (moves == 0) return -Minimax(board.AfterPass(), rule);
  int best = -kSquareCount;
  for (const Square move : Squares(moves)) {
    best = std::max(best, -Minimax(portable::Play(board, move), rule));
  }
  return best;
}

// Minimax with nothing but alpha-beta cut-offs, for trees too large to walk whole.
int AlphaBeta(Board board, EmptiesRule rule, int alpha, int beta) {
  if (portable::IsOver(board)) return FinalMargin(board, rule);
  const Bitboard moves = portable::LegalMoves(board);
  if (moves == 0) return -AlphaBeta(board.AfterPass(), rule, -beta, -alpha);
  for (const Square move : Squares(moves)) {
    alpha = std::max(alpha, -AlphaBeta(portable::Play(board, move), rule, -beta, -alpha));
    if (alpha >= beta) break;
  }
  return alpha;
}

// The margin, for the first mover, on which a line ends. The line must be legal and whole.
int MarginAfter(Board board, const Line& line, EmptiesRule rule) {
  int sign = 1;
  for (const Square move : line) {
    const Bitboard moves = portable::LegalMoves(board);
    EXPECT_TRUE(move == kPassMove ? moves == 0 : (moves & Bit(move)) != 0);
    board = portable::Play(board, move);
    sign = -sign;
  }
  EXPECT_TRUE(portable::IsOver(board));
  return sign * FinalMargin(board, rule);
}

struct SolverSetting {
  Simd simd = SupportedSimd().back();
  EmptiesRule rule = EmptiesRule::kWinner;
  int thread_count = 1;
};

RootResult Solve(Board board, const Goal& goal, Table& table, const SolverSetting& setting = {}) {
  SearchContext context = {BuiltInWeights(), table, setting.rule};
  SearchControl control;
  HelperThreads helpers(PathFor(setting.simd), context, control, setting.thread_count - 1);
  return RootSearch(PathFor(setting.simd), context, board, goal, &helpers).Run();
}

Board PlayedBoard(Random& random, int empties) {
  Board board = kStartBoard;
  while (Count(board.Empties()) > empties) {
    board = AfterRandomMove(board, random);
    if (portable::IsOver(board)) board = kStartBoard;
  }
  return board;
}

TEST(SolverTest, AgreesWithMinimaxOnEveryMoveWithTheSmallestTable) {
  Random random(6);
  for (const EmptiesRule rule : {EmptiesRule::kWinner, EmptiesRule::kNobody}) {
    Table table(0);
    for (int i = 0; i < 400; ++i) {
      const Board board = StrewnBoard(random, 1 + i % 10);
      if (portable::IsOver(board)) continue;
      const Simd simd = SupportedSimd()[i % SupportedSimd().size()];
      for (const RootMove& move : Solve(board, {.candidate_count = 64}, table, {simd, rule}).best) {
        ASSERT_EQ(move.score, -Minimax(portable::Play(board, move.move), rule) * kDisc) << i;
        ASSERT_EQ(MarginAfter(board, move.line, rule) * kDisc, move.score) << i;
      }
    }
  }
}

TEST(SolverTest, EveryPathPlacesEveryLastFewSquaresOnTheRightSideOfTheirScore) {
  Random random(9);
  Table table(0);
  Line line;
  for (int i = 0; i < 30'000; ++i) {
    const Board board = StrewnBoard(random, 1 + i % 5);
    const EmptiesRule rule = i % 2 == 0 ? EmptiesRule::kWinner : EmptiesRule::kNobody;
    const Score score = Minimax(board, rule) * kDisc;
    for (const Simd simd : SupportedSimd()) {
      SearchContext context = {BuiltInWeights(), table, rule};
      ASSERT_EQ(PathFor(simd).search(context, board, 5, score - 1, score, line), score) << i;
      ASSERT_EQ(PathFor(simd).search(context, board, 5, score, score + 1, line), score) << i;
    }
  }
}

// The solver guesses the scores of some moves, which must never stand in for a final margin.
TEST(SolverTest, SeesAMoveThatEndsTheGameWithManySquaresEmpty) {
  Random random(11);
  Table table(0);
  Line line;
  for (int found = 0; found < 300;) {
    const Bitboard discs = ~StrewnBoard(random, 12 + found % 3).Empties();
    const Bitboard few =
        discs & (Bit(random.Below(kSquareCount)) | Bit(random.Below(kSquareCount)));
    const Board board = {discs ^ few, few};
    bool wipes_out = false;
    for (const Square move : Squares(portable::LegalMoves(board))) {
      wipes_out = wipes_out || portable::Play(board, move).mover == 0;
    }
    if (!wipes_out) continue;
    ++found;
    table.Forget();
    table.BeginSearch();
    SearchContext context = {BuiltInWeights(), table, EmptiesRule::kWinner};
    const CpuPath& path = PathFor(SupportedSimd().back());
    ASSERT_EQ(path.search(context, board, kSquareCount, kMaxScore - 1, kMaxScore, line), kMaxScore)
        << found;
  }
}

TEST(SolverTest, AgreesWithAlphaBetaOnAnyNumberOfThreadsAndAnyTable) {
  Random random(10);
  for (int i = 0; i < 12; ++i) {
    const Board board = i % 2 == 0 ? PlayedBoard(random, 15) : StrewnBoard(random, 13);
    if (portable::IsOver(board)) continue;
    const EmptiesRule rule = i % 3 == 0 ? EmptiesRule::kNobody : EmptiesRule::kWinner;
    const int margin = AlphaBeta(board, rule, -kSquareCount, kSquareCount);
    for (const int threads : {1, 2, 5}) {
      Table table(threads == 2 ? 1 << 20 : 0);
      const RootMove best =
          Solve(board, {.candidate_count = 3}, table, {.rule = rule, .thread_count = threads})
              .best[0];
      ASSERT_EQ(best.score, margin * kDisc) << i << ", " << threads;
      ASSERT_EQ(MarginAfter(board, best.line, rule), margin) << i << ", " << threads;
    }
  }
}

TEST(SolverTest, NeitherThreadsNorSelectivePassesNorAWarmTableLeaveATraceInAProof) {
  Random random(7);
  Table warm(1 << 18);
  for (int i = 0; i < 8; ++i) {
    const Board board = PlayedBoard(random, 18);
    Table cold(1 << 18);
    SearchContext context = {BuiltInWeights(), cold, EmptiesRule::kWinner};
    cold.BeginSearch();
    Line line;
    const Score plain =
        PathFor(Simd::kPortable).search(context, board, 18, -kInfinity, kInfinity, line);
    for (const int count : {4, 1}) {
      const RootMove best =
          Solve(board, {.candidate_count = count}, warm, {.thread_count = count}).best[0];
      ASSERT_EQ(best.score, plain) << i;
      ASSERT_EQ(MarginAfter(board, best.line, EmptiesRule::kWinner) * kDisc, plain) << i;
    }
  }
}

TEST(SolverTest, AWindowGivesExactScoresInsideAndTrueBoundsOutside) {
  Random random(11);
  for (int i = 0; i < 300; ++i) {
    const Board board = PlayedBoard(random, 1 + i % 9);
    const Score lower = (random.Below(40) - 20) * kDisc;
    const Goal goal = {.candidate_count = i % 2 == 0 ? 1 : 64,
                       .lower = lower,
                       .upper = lower + 1 + random.Below(12 * kDisc)};
    Table table(1 << 12);
    const RootResult result = Solve(board, goal, table);
    const auto clamped = [&](Score score) { return std::clamp(score, goal.lower, goal.upper); };
    // The first move's bound is the position's too.
    const Score value = AlphaBeta(board, EmptiesRule::kWinner, -kSquareCount, kSquareCount) * kDisc;
    ASSERT_EQ(clamped(result.best[0].score), clamped(value)) << i;
    ASSERT_TRUE(result.best[0].bound == Bound::kAtLeast || value <= result.best[0].score) << i;
    for (const RootMove& move : result.best) {
      const Score truth = -AlphaBeta(portable::Play(board, move.move), EmptiesRule::kWinner,
                                     -kSquareCount, kSquareCount) *
                          kDisc;
      ASSERT_EQ(clamped(move.score), clamped(truth)) << i;
      ASSERT_TRUE(move.bound == Bound::kAtLeast || truth <= move.score) << i;
      ASSERT_TRUE(move.bound == Bound::kAtMost || truth >= move.score) << i;
    }
  }
}

}  // namespace
}  // namespace brett::othello
