#include <gmock/gmock.h>

#include <algorithm>
#include <map>
#include <set>

#include "engine/othello/kernels/portable.h"
#include "engine/othello/notation.h"
#include "engine/othello/search/root_search.h"
#include "tests/engine/othello/boards.h"
#include "tests/support/games.h"

namespace brett::othello {
namespace {

using testing::ElementsAre;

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

RootResult Solve(Simd simd, Board board, EmptiesRule rule, Table& table, int candidate_count) {
  SearchContext context = {BuiltInWeights(), table, rule};
  SearchControl control;
  Budget budget({}, 1, 1000, control);
  return RootSearch(PathFor(simd), context, board, candidate_count).Run(kSquareCount, budget);
}

TEST(SolverTest, AgreesWithMinimaxOnEveryMoveWithTheSmallestTable) {
  Random random(6);
  const std::vector<Simd> paths = SupportedSimd();
  for (const EmptiesRule rule : {EmptiesRule::kWinner, EmptiesRule::kNobody}) {
    Table table(0);
    for (int i = 0; i < 400; ++i) {
      const Board board = StrewnBoard(random, 1 + i % 10);
      if (portable::IsOver(board)) continue;
      for (const RootMove& move : Solve(paths[i % paths.size()], board, rule, table, 64).best) {
        ASSERT_EQ(move.score, -Minimax(portable::Play(board, move.move), rule) * kDisc) << i;
        ASSERT_EQ(MarginAfter(board, move.line, rule) * kDisc, move.score) << i;
      }
    }
  }
}

TEST(SolverTest, SelectivePassesAndAWarmTableLeaveNoTraceInAProof) {
  Random random(7);
  Table warm(1 << 16);
  for (int i = 0; i < 12; ++i) {
    Board board = kStartBoard;
    while (Count(board.Empties()) > 16 && !portable::IsOver(board))
      board = AfterRandomMove(board, random);
    Table cold(1 << 16);
    SearchContext context = {BuiltInWeights(), cold, EmptiesRule::kWinner};
    cold.BeginSearch();
    Line line;
    const Score plain =
        PathFor(Simd::kPortable).search(context, board, 16, -kInfinity, kInfinity, line);
    for (const int candidate_count : {1, 3}) {
      const RootResult result =
          Solve(SupportedSimd().back(), board, EmptiesRule::kWinner, warm, candidate_count);
      ASSERT_EQ(result.best[0].score, plain) << i;
      ASSERT_EQ(MarginAfter(board, result.best[0].line, EmptiesRule::kWinner) * kDisc, plain) << i;
    }
  }
}

TEST(TableTest, ForgetsEverythingAlsoWhenItsGenerationsWrapRound) {
  Table table(1 << 10);
  for (int search = 0; search < 70'000; ++search) {
    table.BeginSearch();
    const Table::Key key = table.KeyOf(kStartBoard);
    ASSERT_EQ(table.Find(key), nullptr) << search;
    table.Store(key, 4, -1, 1, 0, 19);
    ASSERT_NE(table.Find(key), nullptr) << search;
    table.Forget();
  }
}

TEST(SearchTest, ShallowSearchesDoNotSpoilALaterExactOne) {
  const Playthrough game = GameAt(PositionOf("othello", kEightEmpties));
  const auto searcher = game.rules().NewSearcher(0);
  SearchControl control;
  for (const int depth : {1, 2, 4}) {
    const Analysis shallow = searcher->Search(game.state(), {{.depth = depth}, 7}, control);
    EXPECT_EQ(shallow.candidates[0].certainty, Certainty::kEstimate);
    EXPECT_EQ(shallow.stop_reason, StopReason::kDepth);
  }
  std::map<std::string, double> scores;
  for (const Candidate& move : searcher->Search(game.state(), {{}, 7}, control).candidates) {
    EXPECT_EQ(move.certainty, Certainty::kExact);
    scores[move.move] = *move.score;
  }
  const std::map<std::string, double> expected = {
      {"a1", 8}, {"h1", -22}, {"f8", -22}, {"b8", -32}, {"a3", -34}, {"a7", -34}, {"e8", -38}};
  EXPECT_EQ(scores, expected);
}

TEST(SearchTest, KeepsTheValueThroughAPass) {
  const std::string board = "OX" + std::string(62, '-') + " X";
  const Analysis analysis = SearchOnce(GameAt(PositionOf("othello", board)), {{.exact = true}});
  EXPECT_THAT(analysis.candidates[0].line, ElementsAre("pass", "c1"));
  EXPECT_EQ(analysis.candidates[0].score, -64);
  EXPECT_EQ(analysis.candidates[0].certainty, Certainty::kExact);
  EXPECT_THAT(analysis.expected_shares, ElementsAre(0, 1));
  EXPECT_EQ(SearchOnce(GameAt(PositionOf("othello:empties=nobody", board)), {}).candidates[0].score,
            -3);
}

TEST(SearchTest, WhereverItIsStoppedItsLinesReplayAndNothingFalseIsExact) {
  const Position position = PositionOf("othello", "",
                                       OthelloMoves("f5f6d3e3g7c6f3g2g3g6c5g4h6e6c7c4e7c2h5f2h3h7e2"
                                                    "d6b4f1d1c3b3h8f4b1d2a4g1b6d7e1b7c8f7h4b5a8"));
  const Playthrough game = GameAt(position);
  const Analysis solved = SearchOnce(game, {{}, 2});
  for (int64_t nodes = 1; nodes < solved.node_count; nodes += nodes / 3 + 1) {
    const Analysis analysis = SearchOnce(game, {{.node_count = nodes}, 2});
    ASSERT_EQ(analysis.candidates.size(), 2);
    for (int i = 0; i < 2; ++i) {
      const Candidate& candidate = analysis.candidates[i];
      const bool is_exact = candidate.certainty == Certainty::kExact;
      EXPECT_EQ(analysis.stop_reason, is_exact ? StopReason::kSolved : StopReason::kNodes);
      EXPECT_TRUE(!is_exact || candidate.score == solved.candidates[i].score);
      Playthrough line = GameAt(position);
      for (const std::string& move : candidate.line) ASSERT_TRUE(line.Play(move).ok());
    }
  }
}

// Cancelling within 10 ms rests on this: the search does 10 million nodes a second or more.
TEST(SearchTest, OvershootsAStopByFewNodes) {
  const Playthrough game = GameAt(EndlessSolve());
  for (const int64_t nodes : {100, 5'000, 300'000}) {
    const Analysis analysis = SearchOnce(game, {{.node_count = nodes}});
    EXPECT_LT(analysis.node_count, nodes + 10'000);
    EXPECT_EQ(analysis.stop_reason, StopReason::kNodes);
  }
}

TEST(LevelTest, ALowLevelVariesWithTheSeedAndRepeatsWithIt) {
  const Playthrough game = GameAt(EndlessSolve());
  std::set<std::string> moves;
  for (uint64_t seed = 0; seed < 30; ++seed) {
    const SearchRequest request = {.limits = {.level = "1"}, .seed = seed};
    const Analysis analysis = SearchOnce(game, request);
    ASSERT_EQ(analysis.candidates.size(), 1);
    EXPECT_EQ(analysis.stop_reason, StopReason::kLevel);
    EXPECT_EQ(analysis.candidates[0].move, SearchOnce(game, request).candidates[0].move);
    moves.insert(analysis.candidates[0].move);
  }
  EXPECT_GT(moves.size(), 2);
}

}  // namespace
}  // namespace brett::othello
