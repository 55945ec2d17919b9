#include "engine/othello/eval/evaluate.h"

#include <gtest/gtest.h>

#include "engine/core/weights_file.h"
#include "tests/engine/othello/boards.h"
#include "tests/support/status.h"

namespace brett::othello {
namespace {

Score ValueOf(Board board) {
  return portable::Evaluate(BuiltInWeights(), portable::FeaturesOf(board), Count(board.Empties()));
}

TEST(EvaluateTest, UpdatedFeaturesEqualFreshOnes) {
  Random random(3);
  for (int i = 0; i < 2000; ++i) {
    const Board board = StrewnBoard(random, 1 + i % 50);
    const Features before = portable::FeaturesOf(board);
    ASSERT_EQ(portable::AfterPass(before).codes, portable::FeaturesOf(board.AfterPass()).codes);
    for (const Square move : Squares(reference::LegalMoves(board))) {
      const Bitboard flips = reference::Flips(board, move);
      ASSERT_EQ(portable::AfterMove(before, move, flips).codes,
                portable::FeaturesOf(board.After(move, flips)).codes);
    }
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
