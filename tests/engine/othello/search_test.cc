#include <gmock/gmock.h>

#include <map>

#include "engine/othello/search/blend.h"
#include "engine/othello/search/root_search.h"
#include "engine/othello/search/table.h"
#include "tests/support/games.h"

namespace brett::othello {
namespace {

using testing::ElementsAre;

TEST(PlanTest, ASearchOnABudgetSkipsEveryOtherDepthUnlessADepthIsAskedFor) {
  const auto depths = [](int empties, const Goal& goal) {
    std::vector<int> all;
    for (const Iteration& iteration : PlanIterations(empties, goal)) {
      if (iteration.depth < empties) all.push_back(iteration.depth);
    }
    return all;
  };
  EXPECT_THAT(depths(18, {.depth = 18, .skips_depths = true}), ElementsAre(1, 2, 3, 4, 6, 8, 10));
  EXPECT_THAT(depths(17, {.depth = 17, .skips_depths = true}), ElementsAre(1, 2, 3, 4, 5, 7, 9));
  EXPECT_THAT(depths(15, {.depth = 15}), ElementsAre(1, 2, 3, 4, 5, 6, 7));
  EXPECT_THAT(depths(30, {.depth = 7, .skips_depths = true}), ElementsAre(1, 2, 3, 4, 5, 6, 7));
}

TEST(TableTest, ForgetsEverythingAlsoWhenItsGenerationsWrapRound) {
  Table table(1 << 10);
  for (int search = 0; search < 70'000; ++search) {
    table.BeginSearch();
    const Table::Key key = table.KeyOf(kStartBoard);
    ASSERT_FALSE(table.Find(key)) << search;
    table.Store(key, 4, -1, 1, 0, 19);
    ASSERT_TRUE(table.Find(key)) << search;
    table.Forget();
  }
}

TEST(TableTest, KeepsItsEntriesAsItGrowsAndShrinksWhenItForgets) {
  constexpr size_t kMegabyte = 1 << 20;
  Table table(16 * kMegabyte);
  table.BeginSearch();
  Random random(3);
  std::vector<Board> boards;
  for (int i = 0; i < 1000; ++i) {
    boards.push_back(StrewnBoard(random, 20));
    table.Store(table.KeyOf(boards.back()), 4, -1, 1, 0, i % kSquareCount);
  }
  for (const auto& [node_count, megabytes] :
       {std::pair(1'000, 2U), {3'000'000, 4}, {1'000, 4}, {900'000'000, 16}}) {
    table.GrowFor(node_count);
    ASSERT_EQ(table.bytes_in_use(), megabytes * kMegabyte);
    for (int i = 0; i < 1000; ++i) {
      const Table::Entry entry = table.Find(table.KeyOf(boards[i]));
      ASSERT_TRUE(entry && entry.move() == i % kSquareCount) << i;
    }
  }
  table.Forget();
  table.BeginSearch();
  EXPECT_EQ(table.bytes_in_use(), 2 * kMegabyte);
  for (const Board board : boards) ASSERT_FALSE(table.Find(table.KeyOf(board)));
}

TEST(BlendTest, ExceedsAlphaJustWhenTheSearchExceedsTheBar) {
  Random random(5);
  for (int i = 0; i < 300; ++i) {
    const Score eval = random.Below(2 * kMaxScore - 1) - kMaxScore + 1;
    const Blend blend(eval, 1 + random.Below(Blend::kDeepest));
    for (const Score alpha : {-kInfinity, -kMaxScore, eval - 1, eval, kMaxScore - 1, kMaxScore,
                              random.Below(2 * kMaxScore) - kMaxScore}) {
      for (Score searched = -kMaxScore; searched <= kMaxScore; ++searched) {
        ASSERT_EQ(blend.With(searched) > alpha, searched > blend.BarFor(alpha))
            << eval << " " << alpha << " " << searched;
      }
    }
  }
}

TEST(SearchTest, AShallowSearchScoresAForcedWipeOutInFull) {
  const std::string board = "XO-O-O" + std::string(58, '-') + " X";
  const Analysis analysis = SearchOnce(GameAt(PositionOf("othello", board)), {{.depth = 4}});
  EXPECT_EQ(analysis.candidates[0].score, 64);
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

TEST(SearchTest, AProvenBoundIsNotCalledExact) {
  const Playthrough game = GameAt(PositionOf("othello", kEightEmpties));
  const Analysis analysis = SearchOnce(game, {{.window = Window{-1, 1}}, 2});
  EXPECT_EQ(analysis.stop_reason, StopReason::kSolved);
  const Candidate& win = analysis.candidates[0];
  const Candidate& loss = analysis.candidates[1];
  EXPECT_EQ(win.move, "a1");
  EXPECT_EQ(win.certainty, Certainty::kBound);
  EXPECT_TRUE(win.lower_bound > 0 && !win.upper_bound);
  EXPECT_TRUE(loss.upper_bound < 0 && !loss.lower_bound);
  EXPECT_NE(win.expected_shares, loss.expected_shares);
}

TEST(SearchTest, ASelectiveSolveStopsAtItsSelectivityAndProvesNothing) {
  const Analysis analysis =
      SearchOnce(GameAt(PositionOf("othello", kEightEmpties)), {{.selectivity = 90}});
  EXPECT_EQ(analysis.selectivity, 95);
  EXPECT_EQ(analysis.candidates[0].certainty, Certainty::kProbable);
  EXPECT_EQ(analysis.stop_reason, StopReason::kDepth);
}

TEST(SearchTest, PruningSavesMostNodesAndThreadsReachTheSameDepth) {
  const Playthrough game = GameAt(EndlessSolve());
  const Analysis whole = SearchOnce(game, {{.depth = 9, .selectivity = 100}});
  const Analysis pruned = SearchOnce(game, {{.depth = 9}});
  EXPECT_LT(pruned.node_count, whole.node_count / 3);
  const Analysis shared = SearchOnce(game, {{.depth = 9, .thread_count = 3, .selectivity = 100}});
  EXPECT_EQ(shared.depth, 9);
  EXPECT_EQ(shared.candidates[0].score, whole.candidates[0].score);
}

}  // namespace
}  // namespace brett::othello
