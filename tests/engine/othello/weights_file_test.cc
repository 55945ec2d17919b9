#include "engine/othello/eval/weights_file.h"

#include <gtest/gtest.h>

#include "engine/othello/training/analyst.h"
#include "tests/engine/othello/boards.h"
#include "tests/support/status.h"

namespace brett::othello {
namespace {

// Random numbers of a likely size.
class Payload {
 public:
  template <class Number>
  void Add(Number largest, int count, int mean = 0) {
    for (int i = 0; i < count; ++i) {
      const auto number = static_cast<Number>(mean + random_.Below(2 * largest + 1) - largest);
      bytes.append(reinterpret_cast<const char*>(&number), sizeof number);
    }
  }
  void Align() { bytes.resize((bytes.size() + 63) / 64 * 64); }

  std::string bytes;

 private:
  Random random_{2};
};

std::string Version2Payload() {
  Payload payload;
  payload.Add(int8_t{12}, 304'041 * 32);
  payload.Align();
  for (int empties = 0; empties <= 64; ++empties) {
    payload.Add(int16_t{300}, 32 + 32 + 32 * 16);
    payload.Add(int32_t{60}, 16 + 16 + 1);
    payload.Align();
  }
  payload.bytes.resize(9'833'792);
  return payload.bytes;
}

std::string Version3Payload() {
  Payload payload;
  for (const int dimension : {15, 385'932, 32, 16}) payload.Add(0, 1, dimension);
  payload.Align();
  payload.Add(int16_t{12}, 385'932 * 32, /*mean=*/128);
  for (int empties = 0; empties <= 64; ++empties) {
    payload.Add(int16_t{300}, 32 + 32 + 32 * 16);
    payload.Add(int32_t{60}, 16);
    for (const int bias : {0, 65'536}) {
      payload.Add(int16_t{300}, 32);
      payload.Add(int32_t{60}, 16);
      payload.Add(0, 1, bias);
      payload.Align();
    }
  }
  payload.bytes.resize(payload.bytes.size() + 17'088);
  return payload.bytes;
}

void ExpectAssessments(const WeightsFile& file, const std::vector<Score>& scores,
                       const std::vector<Doubt>& doubts) {
  const auto weights = ParseWeights(file).value();
  for (const Simd simd : SupportedSimd()) {
    Analyst analyst(PathFor(simd), *weights, 0);
    Random random(3);
    for (int i = 0; i < std::ssize(scores); ++i) {
      const Assessment assessment = analyst.Assess(StrewnBoard(random, 10 + 5 * i));
      EXPECT_EQ(assessment.score, scores[i]) << i;
      EXPECT_EQ(assessment.doubt, doubts[i]) << i;
    }
  }
}

TEST(OthelloWeightsTest, Version2ScoresAsItDidWhenItWasReleased) {
  ExpectAssessments({"othello", 2, Version2Payload()},
                    {-1008, 1008, 185, -176, 367, 1024, -532, 316, -6},
                    std::vector(9, kUsualDoubt));
}

TEST(OthelloWeightsTest, Version3ScoresAsItDidBeforeCornersHadUnits) {
  ExpectAssessments({"othello", 3, Version3Payload()}, {-72, 27, -60, 5, 83, 1024, 110, 127, -4},
                    {32, 64, 84, 69, 74, 64, 71, 55, 17});
}

TEST(OthelloWeightsTest, TheBuiltInFileIsWholeAndOfThisFormat) {
  const auto weights = ParseWeights(UnpackWeights(BuiltInWeightsFile()).value()).value();
  EXPECT_TRUE(Pack(*weights) == BuiltInWeightsFile());
  EXPECT_TRUE(Pack(BuiltInWeights()) == BuiltInWeightsFile());
}

TEST(OthelloWeightsTest, AnotherGameFormatOrSizeIsRefused) {
  EXPECT_TRUE(IsRefused(ParseWeights({"hatt", 2}), "not othello"));
  EXPECT_TRUE(IsRefused(ParseWeights({"othello", kWeightsVersion + 1}), "format"));
  for (const int version : {2, 3, kWeightsVersion})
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
