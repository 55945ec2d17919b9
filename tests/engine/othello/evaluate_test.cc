#include <gtest/gtest.h>

#include "engine/othello/training/analyst.h"
#include "tests/engine/othello/boards.h"

namespace brett::othello {
namespace {

Assessment Assess(Board board, Simd simd) {
  static Table table(0);
  SearchContext context = {BuiltInWeights(), table, EmptiesRule::kWinner};
  return PathFor(simd).assess(context, board);
}

Score ValueOf(Board board) { return Assess(board, Simd::kPortable).score; }

TEST(EvaluateTest, EveryPathGivesTheSameScoreAndDoubt) {
  Random random(3);
  for (int i = 0; i < 5000; ++i) {
    const Board board = StrewnBoard(random, 1 + i % 62);
    const Assessment portable = Assess(board, Simd::kPortable);
    for (const Simd simd : SupportedSimd()) {
      ASSERT_EQ(Assess(board, simd).score, portable.score) << i;
      ASSERT_EQ(Assess(board, simd).doubt, portable.doubt) << i;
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

TEST(EvaluateTest, ACornersUnitsSeeEveryPatternThatHoldsTheCornerAndNoneOfAFarOne) {
  constexpr std::array<Square, kCornerCount> kRound = {0, 7, 63, 56};
  for (int corner = 0; corner < kCornerCount; ++corner) {
    for (const int state_count : {kDiscStates, kAccessStates}) {
      ForEachPattern(state_count, [&](const Pattern& pattern) {
        const Bitboard corners = pattern.shape.Cover(pattern.symmetry) & kCorners;
        if (corners == 0) return;
        const bool is_seen = std::ranges::any_of(
            ZonesAt(corner), [&](int zone) { return kZones[zone] == pattern.zone; });
        EXPECT_EQ(is_seen, (corners & Bit(kRound[corner])) != 0) << pattern.shape.names;
      });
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

TEST(EvaluateTest, ASmallLeadIsWorthLittleEarlyAndMuchLate) {
  const ByEmpties<int16_t>& spread = BuiltInWeights().calibration.win_spread;
  for (int empties = 40; empties <= 60; ++empties) EXPECT_GT(spread[empties], 3 * kDisc) << empties;
  EXPECT_LT(spread[14], 3 * kDisc);
}

TEST(EvaluateTest, ErrsMoreWhereItDoubtsMore) {
  Analyst analyst(PathFor(SupportedSimd().back()), BuiltInWeights(), 1 << 16);
  Random random(6);
  std::vector<std::pair<Doubt, Score>> errors;
  while (errors.size() < 400) {
    Board board = kStartBoard;
    while (Count(board.Empties()) > 12 && !portable::IsOver(board))
      board = AfterRandomMove(board, random);
    if (portable::LegalMoves(board) == 0) continue;
    const auto [score, doubt] = analyst.Assess(board);
    errors.emplace_back(doubt, std::abs(analyst.Glance(board, 12).score - score));
  }
  std::ranges::stable_sort(errors, {}, &std::pair<Doubt, Score>::first);
  Score when_sure = 0;
  Score when_doubtful = 0;
  for (size_t i = 0; i < errors.size() / 4; ++i) {
    when_sure += errors[i].second;
    when_doubtful += errors[errors.size() - 1 - i].second;
  }
  EXPECT_GT(when_doubtful, when_sure * 3 / 2);
}

}  // namespace
}  // namespace brett::othello
