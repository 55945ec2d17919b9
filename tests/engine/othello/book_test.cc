#include "engine/othello/book/book.h"

#include <gtest/gtest.h>

#include <set>

#include "engine/othello/kernels/portable.h"
#include "engine/support/weights_file.h"
#include "tests/support/games.h"
#include "tests/support/status.h"

namespace brett::othello {
namespace {

std::string BookFile(std::span<const BookEntry> entries) {
  return PackWeights(Book::kFileKind, Book::kFormatVersion,
                     {reinterpret_cast<const char*>(entries.data()), entries.size_bytes()});
}

TEST(BookTest, TheBuiltInBookIsSoundAndItsScoresFollowFromEachOther) {
  const Book book = Book::BuiltIn();
  ASSERT_TRUE(Book::Parse(BookFile(book.entries())).ok());
  ASSERT_GT(book.entries().size(), 1000);
  for (size_t i = 0; i < book.entries().size(); i += 17) {
    const BookEntry& entry = book.entries()[i];
    const RootResult next = book.Look(portable::Play(entry.board(), entry.move));
    ASSERT_TRUE(next.best.empty() || next.best[0].score == -entry.score) << i;
  }
}

TEST(BookTest, AnswersAlikeInEveryReflection) {
  const Book book = Book::BuiltIn();
  for (size_t i = 0; i < book.entries().size(); i += 101) {
    const BookEntry& entry = book.entries()[i];
    for (int symmetry = 0; symmetry < kSymmetryCount; ++symmetry) {
      const RootResult known = book.Look(Reflect(entry.board(), symmetry));
      const auto move =
          std::ranges::find(known.best, Reflect(entry.move, symmetry), &RootMove::move);
      ASSERT_NE(move, known.best.end());
      ASSERT_EQ(move->score, Score{entry.score});
    }
  }
}

TEST(BookTest, AFileWithAnIllegalMoveIsRefused) {
  const BookEntry corner = {kStartBoard.mover, kStartBoard.opponent, 0, 0, 1};
  EXPECT_TRUE(IsRefused(Book::Parse(BookFile({&corner, 1})), "illegal move"));
}

TEST(BookTest, VarietyStaysWithinItsLossAndNeverMakesABadPositionWorse) {
  const auto choices = [](const std::vector<Score>& scores) {
    std::set<Score> chosen;
    for (uint64_t seed = 0; seed < 50; ++seed) {
      std::vector<RootMove> moves;
      moves.reserve(scores.size());
      for (const Score score : scores) moves.push_back({.score = score});
      Vary(moves, Random(seed));
      chosen.insert(moves[0].score);
    }
    return chosen;
  };
  EXPECT_EQ(choices({20, 4, 3}), std::set({20, 4}));
  EXPECT_EQ(choices({-8, -16, -17}), std::set({-8, -16}));
  EXPECT_EQ(choices({-40, -41}), std::set({-40}));
}

TEST(BookTest, PlaysBySeedUnlessTheRequestRulesItOut) {
  const Playthrough game = GameAt(PositionOf("othello"));
  std::set<std::string> moves;
  for (uint64_t seed = 0; seed < 30; ++seed) {
    const Analysis analysis = SearchOnce(game, {{.time = Duration::zero()}, 1, seed});
    ASSERT_EQ(analysis.stop_reason, StopReason::kBook);
    ASSERT_EQ(analysis.candidates[0].certainty, Certainty::kBook);
    ASSERT_EQ(analysis.candidates[0].line,
              SearchOnce(game, {{.clock = GameClock()}, 1, seed}).candidates[0].line);
    moves.insert(analysis.candidates[0].move);
  }
  EXPECT_EQ(moves.size(), 4);
  for (Limits limits : {Limits{.depth = 40},
                        {.level = "9"},
                        {.exact = true},
                        {.infinite = true},
                        {.no_book = true}}) {
    limits.time = Duration::zero();
    EXPECT_EQ(SearchOnce(game, {limits}).stop_reason, StopReason::kTime);
  }
}

}  // namespace
}  // namespace brett::othello
