#include <gtest/gtest.h>

#include <set>

#include "engine/othello/kernels/portable.h"
#include "engine/othello/notation.h"
#include "tests/engine/othello/boards.h"
#include "tests/support/games.h"

namespace brett::othello {
namespace {

// Follows the two tips of the printed rules: take corners, and keep off the squares beside empty
// ones. Beyond that it has no plan.
Square BeginnersMove(Board board, Random& random) {
  const Bitboard all = portable::LegalMoves(board);
  if (all == 0) return kPassMove;
  Bitboard moves = all & kCorners;
  if (moves == 0) moves = all & ~Surroundings(kCorners & board.Empties());
  if (moves == 0) moves = all;
  for (int skipped = random.Below(Count(moves)); skipped > 0; --skipped) moves &= moves - 1;
  return First(moves);
}

int WinsAgainstABeginner(const std::string& level, int game_count) {
  Random random(12);
  int wins = 0;
  for (int round = 0; round < game_count; ++round) {
    Playthrough game = GameAt(PositionOf("othello"));
    const auto searcher = game.rules().NewSearcher(0);
    SearchControl control;
    Board board = kStartBoard;
    bool levels_turn = round % 2 == 0;
    for (; !portable::IsOver(board); levels_turn = !levels_turn) {
      const SearchRequest request = {.limits = {.level = level}, .seed = random.Next()};
      const std::string move =
          levels_turn ? searcher->Search(game.state(), request, control).candidates[0].move
                      : MoveText(BeginnersMove(board, random));
      EXPECT_TRUE(game.Play(move).ok());
      board = portable::Play(board, ParseMove(move).value_or(kPassMove));
    }
    if (FinalMargin(levels_turn ? board : board.AfterPass(), EmptiesRule::kWinner) > 0) ++wins;
  }
  return wins;
}

TEST(LevelTest, ABeginnerBeatsTheFirstLevelButNotTheSixth) {
  EXPECT_LT(WinsAgainstABeginner("1", 100), 35);
  EXPECT_GT(WinsAgainstABeginner("6", 30), 25);
}

TEST(LevelTest, ALevelVariesWithTheSeedAndRepeatsWithIt) {
  const Playthrough game = GameAt(PositionOf("othello", "", OthelloMoves("f5d6c3d3c4f4")));
  for (const char* level : {"1", "4", "8"}) {
    std::set<std::string> moves;
    for (uint64_t seed = 0; seed < 30; ++seed) {
      const SearchRequest request = {.limits = {.level = level}, .seed = seed};
      const Analysis analysis = SearchOnce(game, request);
      ASSERT_EQ(analysis.candidates.size(), 1);
      EXPECT_EQ(analysis.stop_reason, StopReason::kLevel);
      EXPECT_EQ(analysis.candidates[0].move, SearchOnce(game, request).candidates[0].move);
      moves.insert(analysis.candidates[0].move);
    }
    EXPECT_GT(moves.size(), 1) << level;
  }
}

}  // namespace
}  // namespace brett::othello
