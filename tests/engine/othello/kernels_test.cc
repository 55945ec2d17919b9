#include <gtest/gtest.h>

#include <array>

#include "engine/othello/search/tree_search.h"
#include "engine/othello/stability.h"
#include "tests/engine/othello/boards.h"

namespace brett::othello {
namespace {

class KernelsTest : public testing::TestWithParam<Simd> {};

INSTANTIATE_TEST_SUITE_P(EveryPath, KernelsTest, testing::ValuesIn(SupportedSimd()),
                         [](const auto& test) { return std::string(NameOf(test.param)); });

TEST_P(KernelsTest, AgreeWithTheReference) {
  ExpectReferenceRules(PathFor(GetParam()).legal_moves, PathFor(GetParam()).flips);
}

TEST_P(KernelsTest, PerftMatchesTheKnownCounts) {
  constexpr std::array<uint64_t, 12> kLeaves = {1,    4,     12,     56,      244,      1396,
                                                8200, 55092, 390216, 3005288, 24571284, 212258800};
  for (int depth = 0; depth < std::ssize(kLeaves); ++depth) {
    EXPECT_EQ(PathFor(GetParam()).perft(kStartBoard, depth), kLeaves[depth]) << depth;
  }
}

TEST(StabilityTest, AStableDiscIsNeverTurned) {
  Random random(2);
  int stable_count = 0;
  for (int i = 0; i < 3000; ++i) {
    Board board = StrewnBoard(random, i % 24);
    const Bitboard stable = StableDiscs(board.mover, board.Empties());
    stable_count += Count(stable);
    for (int turn = 0; turn < 24; ++turn) {
      board = AfterRandomMove(AfterRandomMove(board, random), random);
      ASSERT_EQ(board.mover & stable, stable) << "board " << i;
    }
  }
  EXPECT_GT(stable_count, 3000);
}

TEST(StabilityTest, ACornerSheltersTheEdgeBesideIt) {
  const Bitboard discs = 0b10111;
  EXPECT_EQ(StableDiscs(discs, ~discs), 0b00111);
}

}  // namespace
}  // namespace brett::othello
