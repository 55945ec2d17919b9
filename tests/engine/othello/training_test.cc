#include <gtest/gtest.h>

#include <cmath>
#include <filesystem>
#include <set>
#include <sstream>

#include "absl/strings/str_split.h"
#include "base/files.h"
#include "engine/othello/book/book.h"
#include "engine/othello/training/analyst.h"
#include "engine/othello/training/book_builder.h"
#include "engine/othello/training/corpus.h"
#include "engine/othello/training/curve.h"
#include "engine/othello/training/gate.h"
#include "engine/othello/training/rounds.h"
#include "engine/support/random.h"
#include "tests/support/status.h"

namespace brett::othello {
namespace {

std::string FreshPath(const std::string& name) {
  std::string path = testing::TempDir() + name + std::to_string(getpid());
  std::filesystem::remove(path);
  return path;
}

TEST(CurveTest, RecoversAPlantedCurveThroughNoise) {
  Random random(8);
  const auto planted = [](const Curve::Terms& terms) { return std::exp(2 + terms[1] - terms[2]); };
  std::vector<Curve::Point> points(3000);
  for (Curve::Point& point : points) {
    point.terms = {1, random.Fraction(), random.Fraction()};
    point.value = planted(point.terms) * 2 * random.Fraction();
  }
  const Curve::Terms probe = {1, 0.8, 0.3};
  EXPECT_NEAR(Curve(points, 1).At(probe) / planted(probe), 1, 0.05);
}

TEST(TrainingTest, ANewNetworkLearnsItsGamesAndKeepsThatWhenItGoesOn) {
  const SelfPlayOptions games = {
      .out = FreshPath("lessons"), .game_count = 1500, .depth = 1, .solved_empties = 4};
  ASSERT_TRUE(SelfPlay(games).ok());
  const std::vector<CorpusGame> lessons = ReadCorpus(games.out).value();
  constexpr int kPly = 48;
  TrainingOptions options = {.corpus_files = {games.out},
                             .out = FreshPath("network"),
                             .epoch_count = 3,
                             .calibration_positions = 2};
  for (int round = 0; round < 2; ++round) {
    std::ostringstream log;
    ASSERT_TRUE(Train(options, log).ok());
    const auto weights = LoadOthelloWeights(options.out).value();
    Analyst analyst(PathFor(Simd::kPortable), *weights, 0);
    double errors = 0;
    double margins = 0;
    for (const CorpusGame& game : lessons) {
      if (game.move_count <= kPly) continue;
      errors += std::abs(analyst.Evaluate(BoardsOf(game)[kPly]) - game.moves[kPly].margin * kDisc);
      margins += std::abs(game.moves[kPly].margin * kDisc);
    }
    EXPECT_LT(errors, margins * 0.8);
    EXPECT_GT(weights->calibration.static_error[30][8], kDisc);
    options.weights_file = options.out;
    options.pace = 0.001;
  }
  std::filesystem::remove(options.out);
}

TEST(TrainingTest, AFewGamesDoNotUndoWhatGoodWeightsKnow) {
  const SelfPlayOptions games = {
      .out = FreshPath("few"), .game_count = 1000, .depth = 1, .solved_empties = 4};
  ASSERT_TRUE(SelfPlay(games).ok());
  std::ostringstream log;
  const TrainingOptions options = {.corpus_files = {games.out},
                                   .out = FreshPath("tuned"),
                                   .weights_file = "built-in",
                                   .epoch_count = 1,
                                   .calibration_positions = 0};
  ASSERT_TRUE(Train(options, log).ok());
  std::filesystem::remove(options.out);
  const std::vector<std::string> words =
      absl::StrSplit(log.str(), absl::ByAnyChar(" \n"), absl::SkipEmpty());
  const double held_out_error_before = std::stod(*(std::ranges::find(words, "start") + 1));
  EXPECT_LT(std::stod(words.back()), 1.15 * held_out_error_before) << log.str();
}

TEST(GateTest, TellsWeightsThatKnowSomethingFromNone) {
  const CpuPath& path = PathFor(SupportedSimd().back());
  EXPECT_GT(PlayGate(path, BuiltInWeights(), *LoadOthelloWeights("none").value(), 5, 1, 2).share,
            0.85);
  EXPECT_DOUBLE_EQ(PlayGate(path, BuiltInWeights(), BuiltInWeights(), 4, 1, 2).share, 0.5);
}

TEST(RoundsTest, TheFirstRoundFromNothingClearlyBeatsNothing) {
  const RoundsOptions options = {.work_folder = FreshPath("first"),
                                 .weights_file = "none",
                                 .round_count = 1,
                                 .gate_game_count = 2,
                                 .games = {.game_count = 2000, .solved_empties = 8},
                                 .training = {.epoch_count = 1, .calibration_positions = 0}};
  std::ostringstream log;
  ASSERT_EQ(TrainInRounds(options, log), absl::OkStatus());
  const auto learned = LoadOthelloWeights(options.work_folder + "/1.weights").value();
  std::filesystem::remove_all(options.work_folder);
  const auto nothing = LoadOthelloWeights("none").value();
  EXPECT_GT(PlayGate(PathFor(SupportedSimd().back()), *learned, *nothing, 20, 1, 1).share, 0.8);
}

TEST(RoundsTest, ARunInTwoPartsEndsAsOneThatNeverStopped) {
  RoundsOptions options = {.weights_file = "none",
                           .round_count = 2,
                           .gate_game_count = 2,
                           .games = {.game_count = 100, .depth = 1, .solved_empties = 4},
                           .training = {.epoch_count = 1, .calibration_positions = 0}};
  std::vector<std::string> states;
  for (const int first_round_count : {2, 1}) {
    options.work_folder = FreshPath("rounds");
    std::ostringstream log;
    for (const int round_count : {first_round_count, 2}) {
      options.round_count = round_count;
      ASSERT_EQ(TrainInRounds(options, log), absl::OkStatus());
    }
    EXPECT_EQ(log.str().find("round 1"), log.str().rfind("round 1"));
    EXPECT_TRUE(LoadOthelloWeights(options.work_folder + "/2.weights").ok());
    states.push_back(ReadFile(options.work_folder + "/2.state", kMaxWeightsFileBytes).value());
    std::filesystem::remove_all(options.work_folder);
  }
  EXPECT_TRUE(states[0] == states[1]);
}

TEST(BookBuilderTest, GoesOnFromItsFileAndLeavesAnotherAlone) {
  BookOptions options = {.out = FreshPath("book"), .depth = 4, .thread_count = 2};
  for (const int position_count : {5, 20}) {
    options.position_count = position_count;
    ASSERT_TRUE(GrowBook(options).ok());
    const std::string bytes = ReadFile(options.out, 1 << 20).value();
    const Book book = Book::Parse(bytes).value();
    std::set<Board> boards;
    for (const BookEntry& entry : book.entries()) boards.insert(entry.board());
    EXPECT_EQ(boards.size(), position_count);
    EXPECT_EQ(book.Look(kStartBoard).best.size(), 4);
  }
  ASSERT_TRUE(WriteFile(options.out, "Dear Brett").ok());
  EXPECT_TRUE(IsRefused(GrowBook(options), "not a Brett"));
}

TEST(SelfPlayTest, ASeedGivesTheSameGamesOnAnyNumberOfThreads) {
  SelfPlayOptions options = {.game_count = 20, .depth = 2, .solved_empties = 6};
  std::vector<std::string> files;
  for (options.thread_count = 1; options.thread_count <= 2; ++options.thread_count) {
    options.out = FreshPath("games");
    ASSERT_TRUE(SelfPlay(options).ok());
    files.push_back(ReadFile(options.out, 1 << 20).value());
  }
  EXPECT_EQ(files[0], files[1]);
  EXPECT_EQ(ReadCorpus(options.out)->size(), 20);
}

TEST(CorpusTest, AGameCutByACrashIsDroppedAndPlayedAgain) {
  const SelfPlayOptions options = {.out = FreshPath("cut"), .game_count = 3, .depth = 1};
  ASSERT_TRUE(SelfPlay(options).ok());
  const std::string whole = ReadFile(options.out, 1 << 20).value();
  std::filesystem::resize_file(options.out, std::filesystem::file_size(options.out) - 50);
  EXPECT_EQ(ReadCorpus(options.out)->size(), 2);
  ASSERT_TRUE(SelfPlay(options).ok());
  EXPECT_EQ(ReadFile(options.out, 1 << 20).value(), whole);
}

TEST(CorpusTest, ADamagedGameIsNamedByItsPlaceInTheFile) {
  const SelfPlayOptions options = {.out = FreshPath("damaged"), .game_count = 3, .depth = 1};
  ASSERT_TRUE(SelfPlay(options).ok());
  ASSERT_EQ(AppendToCorpus(options.out, std::array{CorpusGame{.move_count = 1}}).value(), 4);
  EXPECT_EQ(ReadCorpus(options.out, 1, 2)->size(), 2);
  EXPECT_TRUE(IsRefused(ReadCorpus(options.out, 2, 9), "game 4 is damaged"));
}

TEST(CorpusTest, AnotherFileIsNeitherReadNorAddedTo) {
  const std::string path = FreshPath("letter");
  ASSERT_TRUE(WriteFile(path, "Dear Brett").ok());
  EXPECT_TRUE(IsRefused(ReadCorpus(path), "not an Othello corpus"));
  EXPECT_TRUE(IsRefused(AppendToCorpus(path, {}), "not an Othello corpus"));
  EXPECT_EQ(ReadFile(path, 100).value(), "Dear Brett");
}

}  // namespace
}  // namespace brett::othello
