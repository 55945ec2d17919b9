#include "engine/othello/eval/weights_file.h"

#include <gtest/gtest.h>

#include "engine/othello/training/analyst.h"
#include "tests/engine/othello/boards.h"
#include "tests/support/status.h"

namespace brett::othello {
namespace {

// A payload of format 2, with random numbers of a likely size.
std::string Version2Payload() {
  Random random(2);
  std::string payload;
  const auto add = [&]<class Number>(Number largest, int count) {
    for (int i = 0; i < count; ++i) {
      const auto number = static_cast<Number>(random.Below(2 * largest + 1) - largest);
      payload.append(reinterpret_cast<const char*>(&number), sizeof number);
    }
  };
  add(int8_t{12}, 304'041 * 32);
  payload.append(32, '\0');
  for (int empties = 0; empties <= 64; ++empties) {
    add(int16_t{300}, 32 + 32 + 32 * 16);
    add(int32_t{60}, 16 + 16 + 1);
    payload.append(60, '\0');
  }
  payload.resize(9'833'792);
  return payload;
}

TEST(OthelloWeightsTest, Version2ScoresAsItDidWhenItWasReleased) {
  const std::string payload = Version2Payload();
  const auto weights = ParseWeights({"othello", 2, payload}).value();
  for (const Simd simd : SupportedSimd()) {
    Analyst analyst(PathFor(simd), *weights, 0);
    Random random(3);
    std::vector<Score> scores;
    for (int empties = 10; empties <= 50; empties += 5) {
      const Assessment assessment = analyst.Assess(StrewnBoard(random, empties));
      scores.push_back(assessment.score);
      EXPECT_EQ(assessment.doubt, kUsualDoubt);
    }
    EXPECT_EQ(scores, (std::vector<Score>{-1008, 1008, 185, -176, 367, 1024, -532, 316, -6}));
  }
}

TEST(OthelloWeightsTest, TheBuiltInFileIsWholeAndOfThisFormat) {
  const auto weights = ParseWeights(UnpackWeights(BuiltInWeightsFile()).value()).value();
  EXPECT_TRUE(Pack(*weights) == BuiltInWeightsFile());
  EXPECT_TRUE(Pack(BuiltInWeights()) == BuiltInWeightsFile());
}

TEST(OthelloWeightsTest, AnotherGameFormatOrSizeIsRefused) {
  EXPECT_TRUE(IsRefused(ParseWeights({"hatt", 2}), "not othello"));
  EXPECT_TRUE(IsRefused(ParseWeights({"othello", kWeightsVersion + 1}), "format"));
  for (const int version : {2, kWeightsVersion})
    EXPECT_TRUE(IsRefused(ParseWeights({"othello", version, "abc"}), "not 3"));
}

TEST(OthelloWeightsTest, AnUnknownShapeIsNamed) {
  const auto weights = std::make_unique<Weights>();
  weights->dimensions.unit_count = 48;
  const std::string bytes = Pack(*weights);
  EXPECT_TRUE(IsRefused(ParseWeights(UnpackWeights(bytes).value()), "48 units"));
}

}  // namespace
}  // namespace brett::othello
