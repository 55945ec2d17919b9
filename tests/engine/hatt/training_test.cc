#include <gmock/gmock.h>

#include <filesystem>
#include <sstream>

#include "engine/hatt/rules/position_text.h"
#include "engine/hatt/searcher.h"
#include "engine/hatt/training/ending_solver.h"
#include "engine/hatt/training/practice.h"
#include "engine/hatt/training/starts.h"
#include "engine/hatt/training/trainer.h"
#include "engine/hatt/training/yardstick.h"
#include "tests/engine/hatt/setups.h"

namespace brett::hatt {
namespace {

TEST(EndingSolverTest, FindsThatTwoHatsBeatOne) {
  const auto setup = SetupOf("hatt:players=2," + kSmallBoard);
  const SolvedEndings solved = SolveEndings(setup, 0, 2, 1e-4);
  const auto value = [&](const char* text) {
    const EndingIndex index = {setup.board->field_count(), 0, 2};
    return solved
        .values[*index.Of(ParsePosition(setup, text).value(), setup.board->symmetries()[0].fields)];
  };
  EXPECT_NEAR(value("e1:r/e9:b r") + value("e1:r/e9:b b"), 1, 1e-3);
  EXPECT_GT(value("e1:r,r/e9:b r"), value("e1:r/e9:b r") + 0.1);
}

// In whole games, so that towers of every kind and both movers come up.
TEST(TwoHatsEachTest, SatisfiesItsEquationAndTellsGoodPlayFromBad) {
  std::ostringstream log;
  const auto solved = TwoHatsEach::Solve(SetupOf("hatt:" + kSmallBoard).board, 1e-5, log);
  const hatt::Setup& setup = solved.setup();
  Random random(4);
  for (int game = 0; game < 300; ++game) {
    for (Position position = solved.Draw(TwoHatsEach::Part::kTraining, random);
         !position.IsOver();) {
      float expected = 0;
      for (position.die = 1; position.die <= kFaceCount; ++position.die) {
        float best = 0;
        for (const Move& move : LegalMoves(setup, position)) {
          Position after = position;
          MakeMove(setup, after, move);
          best = std::max(best, solved.ChancesIn(after)[position.mover]);
        }
        expected += best / kFaceCount;
      }
      ASSERT_NEAR(solved.ChancesIn(position)[position.mover], expected, 1e-4)
          << PositionText(setup, position);
      position.die = 1 + random.Below(kFaceCount);
      MakeMove(setup, position,
               ChooseAs(kGreedyScript, setup, position, LegalMoves(setup, position), random));
    }
  }
  const auto searcher = NewSearcher({Weights::BuiltIn(), PathFor(Simd::kPortable)}, 1 << 20);
  const auto loss = [&](const Limits& limits) {
    return HoldAgainst(solved, *searcher, limits, 1000, Random(1)).mean_loss;
  };
  EXPECT_LT(loss({.depth = 2}), loss({.level = "careful"}) / 2);
  EXPECT_LT(loss({.level = "careful"}), loss({.level = "random"}) / 2);
}

TEST(StartsTest, EveryStartIsAPositionThatPlayCanHold) {
  Random random(6);
  for (int i = 0; i < 2000; ++i) {
    const auto setup = RandomSetup(random);
    const std::string text = PositionText(setup, RandomStart(setup, random));
    const absl::StatusOr<Position> parsed = ParsePosition(setup, text);
    ASSERT_TRUE(parsed.ok() && !parsed->IsOver()) << text << parsed.status();
  }
}

// The pupil knows nothing, so any luck that it books wrongly would shift the mean.
TEST(PracticeTest, ALabelIsRightOnAverage) {
  const Weights ignorant(32, 32);
  const auto setup = SetupOf("hatt:players=2,quiet=1");
  Lineup lineup = {.pupils = Only(0)};
  lineup.players.fill({.script = kGreedyScript, .weights = &ignorant});
  // With a two red takes a hat and leads; otherwise the quiet limit ends the game level.
  const Position start = ParsePosition(setup, "j7:r/j1:r/j9:b/j17:b r").value();
  Random random(5);
  double mean = 0;
  constexpr int kGames = 3000;
  for (int game = 0; game < kGames; ++game) {
    mean +=
        Practise(setup, start, lineup, PathFor(Simd::kPortable), 1, random)[0].target.chances[0] /
        kGames;
  }
  EXPECT_NEAR(mean, 1.0 / 6 + 5.0 / 6 / 2, 0.015);
}

TEST(OptimiserTest, LearnsATargetAlikeOnEveryCpuPath) {
  const auto setup = SetupOf("hatt:players=3");
  const Lesson lesson = {.setup = &setup,
                         .position = StartOf(setup),
                         .patience = kMostPatience,
                         .target = {.values = {0.3F}, .chances = {0.7F, 0.1F, 0.2F}},
                         .valued = Only(0),
                         .has_chances = true};
  const std::array batch = {&lesson};
  std::vector<std::string> learned;
  for (const Simd simd : SupportedSimd()) {
    Weights weights = Weights::BuiltIn();
    const auto optimiser = NewOptimiser(simd, weights.networks[1]);
    for (int step = 0; step < 1000; ++step) optimiser->Learn(batch, 1e-4F);
    const Prospect prospect =
        Evaluator(weights, PathFor(simd)).Evaluate(setup, lesson.position, kMostPatience);
    EXPECT_NEAR(prospect.values[0], 0.3, 0.01);
    EXPECT_THAT(prospect.chances,
                testing::Pointwise(testing::FloatNear(0.01), lesson.target.chances));
    learned.push_back(weights.Pack());
    EXPECT_TRUE(learned.back() == learned.front());
  }
}

TEST(HattTrainerTest, AStoppedRunGoesOnToTheSameWeightsOnAnyNumberOfThreads) {
  const std::string folder = testing::TempDir() + "hatt-training" + std::to_string(getpid());
  TrainingOptions options = {.out = folder + "/out.weights",
                             .work_folder = folder,
                             .game_count = 18,
                             .season_count = 3,
                             .first_width = 32};
  std::ostringstream log;
  ASSERT_EQ(Train(options, log), absl::OkStatus());
  const std::string whole = Weights::Read(options.out).value().Pack();
  for (const char* lost : {"/exploiter-2.weights", "/season-3.weights", "/out.weights"})
    ASSERT_TRUE(std::filesystem::remove(folder + lost));

  log.str("");
  options.thread_count = 2;
  ASSERT_EQ(Train(options, log), absl::OkStatus());
  EXPECT_THAT(log.str(), testing::StartsWith("exploiter 2 of 3"));
  EXPECT_TRUE(Weights::Read(options.out).value().Pack() == whole);
  std::filesystem::remove_all(folder);
}

TEST(HattTrainerTest, TrainingForDuelsChangesNoOtherNetwork) {
  const std::string out = testing::TempDir() + "hatt-duels" + std::to_string(getpid());
  const TrainingOptions options = {
      .out = out,
      .weights_file = BRETT_SOURCE_FOLDER "/engine/hatt/ai/hatt.weights",
      .duels_only = true,
      .game_count = 20,
      .season_count = 1};
  std::ostringstream log;
  ASSERT_EQ(Train(options, log), absl::OkStatus());
  const Weights trained = Weights::Read(out).value();
  for (int i = 0; i < kNetworkCount; ++i) {
    EXPECT_EQ(std::ranges::equal(trained.networks[i].parameters(),
                                 Weights::BuiltIn().networks[i].parameters()),
              i != kDuelNetwork);
  }
  std::filesystem::remove(out);
}

}  // namespace
}  // namespace brett::hatt
