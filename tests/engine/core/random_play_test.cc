// What must hold of every game, checked through the game contract alone.
#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>

#include "absl/strings/ascii.h"
#include "engine/support/random.h"
#include "tests/engine/hatt/setups.h"
#include "tests/support/games.h"
#include "tests/support/status.h"

namespace brett {
namespace {

std::vector<std::string> ActionsOf(const State& state) {
  std::vector<std::string> actions = state.ChanceOutcomes();
  for (const LegalMove& move : state.LegalMoves()) actions.push_back(move.move);
  return actions;
}

class RandomPlayTest : public testing::TestWithParam<std::string> {
 protected:
  // Plays whole games, and calls `check` before each action.
  static void ForEachState(int game_count, const std::function<void(Playthrough&)>& check) {
    for (int seed = 0; seed < game_count && !HasFailure(); ++seed) {
      Random random(seed);
      Playthrough game = GameAt(PositionOf(GetParam()));
      while (!game.state().Result() && !HasFailure()) {
        check(game);
        const std::vector<std::string> actions = ActionsOf(game.state());
        ASSERT_FALSE(actions.empty());
        const std::string& action = actions[random.Below(static_cast<int>(actions.size()))];
        ASSERT_EQ(game.Play(absl::AsciiStrToUpper(action)), absl::OkStatus());
        ASSERT_EQ(game.position().moves.back(), action);
      }
      ExpectFinished(game);
    }
  }

  static void ExpectFinished(Playthrough& game) {
    const Outcome outcome = game.state().Result().value();
    double total = 0;
    for (const Outcome::Result& result : outcome.results) total += result.share;
    EXPECT_DOUBLE_EQ(total, 1);
    EXPECT_EQ(outcome.results.size(), game.rules().Colours().size());
    EXPECT_TRUE(game.state().Player().empty());
    EXPECT_TRUE(ActionsOf(game.state()).empty());
    EXPECT_TRUE(Fails(game.Play("pass"), absl::StatusCode::kFailedPrecondition, "game is over"));
  }
};

INSTANTIATE_TEST_SUITE_P(Othello, RandomPlayTest,
                         testing::Values("othello", "othello:empties=nobody"));
INSTANTIATE_TEST_SUITE_P(Hatt, RandomPlayTest, testing::ValuesIn(hatt::EveryVariant()));

TEST_P(RandomPlayTest, PositionTextRoundTrips) {
  ForEachState(3, [](Playthrough& game) {
    const State& state = game.state();
    const auto copy = game.rules().NewState(absl::AsciiStrToUpper(state.Text())).value();
    ASSERT_EQ(copy->Text(), state.Text());
    ASSERT_EQ(copy->CanonicalKey(), state.CanonicalKey());
    ASSERT_EQ(ActionsOf(*copy), ActionsOf(state));
  });
}

TEST_P(RandomPlayTest, MovesAreSortedAndDistinct) {
  ForEachState(3, [](Playthrough& game) {
    const std::vector<std::string> actions = ActionsOf(game.state());
    ASSERT_EQ(std::ranges::adjacent_find(actions, std::greater_equal()), actions.end());
  });
}

TEST_P(RandomPlayTest, ReplayAndUndoAgree) {
  std::string previous;
  ForEachState(1, [&](Playthrough& game) {
    Position position = game.position();
    if (position.moves.size() < 70 || position.moves.size() % 50 == 0) {
      ASSERT_EQ(GameAt(position).state().Text(), game.state().Text());
      if (!position.moves.empty()) {
        position.moves.pop_back();
        ASSERT_EQ(GameAt(position).state().Text(), previous);
      }
    }
    previous = game.state().Text();
  });
}

TEST_P(RandomPlayTest, ARefusedActionChangesNothing) {
  ForEachState(2, [](Playthrough& game) {
    const std::string before = game.state().Text();
    for (const char* action : {"", "z99", "resign:nobody", "\xff"}) {
      if (game.state().MustPass()) return;
      ASSERT_TRUE(IsRefused(game.Play(action), "; legal: "));
      ASSERT_EQ(game.state().Text(), before);
    }
  });
}

TEST_P(RandomPlayTest, TheSearchOffersOnlyLegalMovesAndSharesThatAddUp) {
  ForEachState(1, [](Playthrough& game) {
    if (game.position().moves.size() > 150) return;
    const std::vector<std::string> actions = ActionsOf(game.state());
    const Analysis analysis = SearchOnce(game, {.limits = {.depth = 2}, .candidate_count = 3});
    ASSERT_EQ(analysis.candidates.size(), std::min<size_t>(3, game.state().LegalMoves().size()));
    for (const Candidate& candidate : analysis.candidates) {
      ASSERT_EQ(std::ranges::count(actions, candidate.move), 1);
      ASSERT_EQ(candidate.line.front(), candidate.move);
    }
    const std::vector<double>& shares = analysis.expected_shares;
    ASSERT_NEAR(std::accumulate(shares.begin(), shares.end(), 0.0), 1, 1e-4);
  });
}

TEST_P(RandomPlayTest, WhoeverResignsLoses) {
  Playthrough game = GameAt(PositionOf(GetParam()));
  const Colour first = game.state().Player();
  while (!game.state().Result()) ASSERT_TRUE(game.Play(Resignation(game.state().Player())).ok());
  ExpectFinished(game);
  EXPECT_EQ(game.state().Result()->reason, "resignation");
  EXPECT_EQ(game.state().Result()->results[0].colour, first);
  EXPECT_EQ(game.state().Result()->results[0].share, 0);
}

}  // namespace
}  // namespace brett
