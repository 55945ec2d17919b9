#include "daemon/search/suggester.h"

#include <gtest/gtest.h>

#include <future>

#include "tests/support/games.h"

namespace brett::daemon {
namespace {

class SuggesterTest : public testing::Test {
 protected:
  std::future<Analysis> Start(SuggestionTask task, const Position& position = EndlessSolve()) {
    const auto promise = std::make_shared<std::promise<Analysis>>();
    task.game = std::make_shared<Playthrough>(GameAt(position));
    task.on_final = [promise](const Suggestion& result) { promise->set_value(result.analysis); };
    EXPECT_EQ(suggester.Start(std::move(task)).status(), absl::OkStatus());
    return promise->get_future();
  }

  int64_t NodesAtDepth8(const std::string& caller, const std::string& context_id,
                        const std::string& rules = "othello") {
    Position position = PositionOf(rules);
    position.moves = EndlessSolve().moves;
    // A pruned search is little more than its best line, which a warm table does not spare.
    const Limits limits = {.depth = 8, .selectivity = 100};
    return Start({.request = {limits}, .context_id = context_id, .requester = {caller}}, position)
        .get()
        .node_count;
  }

  Observer observer;
  Suggester suggester{2, 4 << 20, observer};
};

TEST_F(SuggesterTest, AContextStaysWarmForItsOwnCallerAndRulesOnly) {
  const int64_t cold = NodesAtDepth8("ann", "game");
  EXPECT_LT(NodesAtDepth8("ann", "game"), cold / 2);
  EXPECT_EQ(NodesAtDepth8("bob", "game"), cold);
  EXPECT_EQ(NodesAtDepth8("ann", "game", "othello:empties=nobody"), cold);
  EXPECT_EQ(NodesAtDepth8("ann", ""), cold);
  EXPECT_EQ(NodesAtDepth8("ann", ""), cold);
}

TEST_F(SuggesterTest, TheContextUnusedForLongestIsEvicted) {
  const int64_t cold = NodesAtDepth8("ann", "old");
  for (int i = 0; i < 32; ++i) NodesAtDepth8("bob", std::to_string(i));
  EXPECT_EQ(NodesAtDepth8("ann", "old"), cold);
  EXPECT_LT(NodesAtDepth8("bob", "5"), cold / 2);
}

TEST_F(SuggesterTest, ASeededSearchIgnoresWhatWentBeforeAndWhatGoesOnBeside) {
  const SuggestionTask task = {
      .request = {{.node_count = 600'000}}, .is_seeded = true, .context_id = "game"};
  const Analysis first = Start(task).get();
  std::vector<std::future<Analysis>> others(4);
  for (auto& other : others) other = Start({.request = {{.no_book = true}}, .context_id = "game"});
  const Analysis second = Start(task).get();
  EXPECT_EQ(second.node_count, first.node_count);
  EXPECT_EQ(second.candidates[0].line, first.candidates[0].line);
  EXPECT_EQ(second.candidates[0].score, first.candidates[0].score);
  suggester.Shutdown();
  for (auto& other : others) EXPECT_EQ(other.get().stop_reason, StopReason::kShutdown);
}

TEST_F(SuggesterTest, HelpersChangeNoProofAndGiveWayToOtherSearches) {
  const Position ending = PositionOf(
      "othello", "",
      OthelloMoves(
          "f5f6d3e3g7c6f3g2g3g6c5g4h6e6c7c4e7c2h5f2h3h7e2d6b4f1d1c3b3h8f4b1d2a4g1b6d7e1b7c8f7h4"));
  const Analysis alone = Start({}, ending).get();
  EXPECT_EQ(Start({.request = {{.thread_count = 8}}}, ending).get().candidates[0].score,
            alone.candidates[0].score);

  std::future<Analysis> endless = Start({.request = {{.infinite = true, .thread_count = 8}}});
  for (int i = 0; i < 3; ++i) {
    EXPECT_EQ(Start({.request = {{.thread_count = 2}}}, ending).get().candidates[0].score,
              alone.candidates[0].score);
  }
  suggester.Shutdown();
  EXPECT_EQ(endless.get().stop_reason, StopReason::kShutdown);
}

TEST_F(SuggesterTest, ManySolvesAtOnceAreAllRight) {
  std::vector<std::future<Analysis>> solves(Suggester::kLongSearchesPerSlot);
  for (auto& solve : solves)
    solve = Start({.context_id = "game"}, PositionOf("othello", kEightEmpties));
  for (auto& solve : solves) EXPECT_EQ(solve.get().candidates[0].score, 8);
}

}  // namespace
}  // namespace brett::daemon
