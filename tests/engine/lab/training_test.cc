#include <gtest/gtest.h>

#include <filesystem>

#include "base/files.h"
#include "engine/core/random.h"
#include "engine/lab/othello/corpus.h"
#include "engine/lab/othello/regression.h"
#include "engine/lab/othello/self_play.h"
#include "tests/support/status.h"

namespace brett::lab {
namespace {

std::string FreshPath(const std::string& name) {
  std::string path = testing::TempDir() + name + std::to_string(getpid());
  std::filesystem::remove(path);
  return path;
}

TEST(RegressionTest, RecoversPlantedWeights) {
  Random random(8);
  std::vector<float> planted(200);
  for (float& weight : planted) weight = static_cast<float>(random.Fraction() - 0.5);
  std::vector<Sample> samples(5000);
  for (Sample& sample : samples) {
    for (int32_t& term : sample.terms) sample.value += planted[term = random.Below(200)];
  }
  const std::vector<float> fitted =
      Regress(samples, std::vector<float>(200), {.ridge = 0.01, .thread_count = 2});
  for (size_t i = 0; i < planted.size(); ++i) EXPECT_NEAR(fitted[i], planted[i], 0.01);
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

TEST(CorpusTest, AGameCutByACrashIsDroppedAndTheRestKept) {
  const SelfPlayOptions options = {.out = FreshPath("cut"), .game_count = 3, .depth = 1};
  ASSERT_TRUE(SelfPlay(options).ok());
  std::filesystem::resize_file(options.out, std::filesystem::file_size(options.out) - 50);
  EXPECT_EQ(ReadCorpus(options.out)->size(), 2);
  ASSERT_TRUE(SelfPlay(options).ok());
  EXPECT_EQ(ReadCorpus(options.out)->size(), 5);
}

TEST(CorpusTest, AnotherFileIsNeitherReadNorAddedTo) {
  const std::string path = FreshPath("letter");
  ASSERT_TRUE(WriteFile(path, "Dear Brett").ok());
  EXPECT_TRUE(IsRefused(ReadCorpus(path), "not an Othello corpus"));
  EXPECT_TRUE(IsRefused(AppendToCorpus(path, {}), "not an Othello corpus"));
  EXPECT_EQ(ReadFile(path, 100).value(), "Dear Brett");
}

}  // namespace
}  // namespace brett::lab
