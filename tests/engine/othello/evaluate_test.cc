#include <gtest/gtest.h>

#include "engine/othello/search/tree_search.h"
#include "engine/support/weights_file.h"
#include "tests/engine/othello/boards.h"
#include "tests/support/status.h"

namespace brett::othello {
namespace {

Score ValueOf(Board board, Simd simd = Simd::kPortable) {
  static Table table(0);
  SearchContext context = {BuiltInWeights(), table, EmptiesRule::kWinner};
  Line line;
  return PathFor(simd).search(context, board, 0, -kInfinity, kInfinity, line);
}

TEST(EvaluateTest, EveryPathGivesTheSameScore) {
  Random random(3);
  for (int i = 0; i < 5000; ++i) {
    const Board board = StrewnBoard(random, 1 + i % 62);
    for (const Simd simd : SupportedSimd()) ASSERT_EQ(ValueOf(board, simd), ValueOf(board)) << i;
  }
}

TEST(EvaluateTest, ReflectionsScoreAlike) {
  Random random(4);
  for (int i = 0; i < 500; ++i) {
    const Board board = StrewnBoard(random, 1 + i % 63);
    for (int symmetry = 1; symmetry < kSymmetryCount; ++symmetry) {
      ASSERT_EQ(ValueOf(Reflect(board, symmetry)), ValueOf(board));
    }
  }
}

TEST(EvaluateTest, HasLearnedThatACornerBeatsTheSquareBesideIt) {
  Random random(5);
  Board board = kStartBoard;
  while (Count(board.Empties()) > 52) board = AfterRandomMove(board, random);
  const Score with_corner = ValueOf({board.mover | Bit(0), board.opponent});
  const Score with_x_square = ValueOf({board.mover | Bit(9), board.opponent});
  EXPECT_GT(with_corner, with_x_square + 4 * kDisc);
}

TEST(WeightsTest, TheBuiltInFileIsWholeAndOfThisFormat) {
  EXPECT_TRUE(CopyWeights<Weights>(UnpackWeights(BuiltInWeightsFile()).value()).ok());
}

TEST(WeightsTest, AnotherGameFormatOrSizeIsRefused) {
  EXPECT_TRUE(IsRefused(CopyWeights<Weights>({"hatt", Weights::kFormatVersion}), "not othello"));
  EXPECT_TRUE(IsRefused(CopyWeights<Weights>({"othello", Weights::kFormatVersion + 1}), "format"));
  EXPECT_TRUE(
      IsRefused(CopyWeights<Weights>({"othello", Weights::kFormatVersion, "abc"}), "not 3"));
}

}  // namespace
}  // namespace brett::othello
