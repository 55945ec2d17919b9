#include "engine/hatt/ai/weights.h"

#include <gmock/gmock.h>

#include <cmath>

#include "engine/hatt/ai/evaluator.h"
#include "engine/hatt/rules/position_text.h"
#include "tests/engine/hatt/setups.h"
#include "tests/support/status.h"

namespace brett::hatt {
namespace {

// The chances are those that the release which wrote the file gave among equal players.
TEST(HattWeightsTest, Format1GivesTheChancesThatItAlwaysDid) {
  const Weights weights =
      Weights::Read(BRETT_SOURCE_FOLDER "/tests/data/hatt/format-1.weights").value();
  const Evaluator evaluator(weights, PathFor(Simd::kPortable));
  const auto expect = [&](const char* rules, const char* text, const Shares& chances) {
    const auto setup = SetupOf(rules);
    const Prospect prospect =
        evaluator.Evaluate(setup, ParsePosition(setup, text).value(), kMostPatience);
    EXPECT_THAT(prospect.chances, testing::Pointwise(testing::FloatNear(1e-4), chances)) << rules;
    EXPECT_FLOAT_EQ(prospect.values[0], ShareOf(prospect.chances, setup.SideOf(0)));
  };
  expect("hatt:players=2", "j7:rb/j1:r,r/j9:b/f16:br/j17:b b",
         {0.49224F, 0.00000F, 0.50776F, 0.00000F});
  expect("hatt:players=3,lap,quiet=200", "f2:r/e9:gb/j13:b/j4:b/a9:g g - 150 r+17",
         {0.17040F, 0.43313F, 0.39647F, 0.00000F});
  expect("hatt:sweep", "j7:r/j9:gr/j1:r/l9:y/j17:b,b r", {0.59946F, 0.06122F, 0.31114F, 0.02818F});
  expect("hatt:teams", "j3:rbb/j5:r/a9:g,g/j8:y y", {0.29717F, 0.20283F, 0.29717F, 0.20283F});
}

TEST(HattWeightsTest, AFileStatesItsOwnWidths) {
  Weights wide(96, 64);
  wide.networks[1].parameters().back() = 0.5F;
  const std::string file = wide.Pack();
  const Weights read = Weights::From(UnpackWeights(file).value()).value();
  EXPECT_EQ(read.networks[kDuelNetwork].shape().second_width, 64);
  EXPECT_EQ(read.Pack(), file);
}

TEST(HattWeightsTest, Format3PlaysDuelsWithItsNetworkForTwo) {
  Weights weights(32, 32);
  weights.networks[0].parameters()[7] = 0.5F;
  weights.networks.pop_back();
  const std::string file = weights.Pack();
  const WeightsFile old = {
      .game = "hatt", .format_version = 3, .payload = UnpackWeights(file)->payload};
  EXPECT_EQ(Weights::From(old).value().networks[kDuelNetwork].parameters()[7], 0.5F);
}

TEST(HattWeightsTest, TheDuelNetworkPlaysOnlyThePrintedGameForTwoAtFullStrength) {
  EXPECT_EQ(NetworkFor(SetupOf("hatt:players=2"), 2, kMostPatience), kDuelNetwork);
  EXPECT_EQ(NetworkFor(SetupOf("hatt:players=2"), 2, kLeastPatience), 0);
  for (const char* rules : {"hatt:players=2,lap", "hatt:players=2,sweep",
                            "hatt:players=2,quiet=200", "hatt:players=3", "hatt:teams"}) {
    EXPECT_EQ(NetworkFor(SetupOf(rules), 2, kMostPatience), 0) << rules;
  }
}

TEST(HattWeightsTest, AFileOfAnotherShapeIsRefusedWithTheCause) {
  const auto refused = [](int version, const std::string& payload, const char* cause) {
    return IsRefused(Weights::From({.game = "hatt", .format_version = version, .payload = payload}),
                     cause);
  };
  Weights weights(32, 32);
  const std::string file = weights.Pack();
  const std::string whole(UnpackWeights(file)->payload);
  EXPECT_TRUE(refused(5, whole, "format 5"));
  EXPECT_TRUE(refused(1, whole, "bytes, not"));
  EXPECT_TRUE(refused(4, "", "for 2 seats is missing"));
  EXPECT_TRUE(refused(4, whole.substr(0, whole.size() - 1), "for duels is cut short"));
  EXPECT_TRUE(refused(4, whole + "xy", "2 bytes follow"));
  EXPECT_TRUE(refused(4, std::string(whole).replace(4, 1, "!"), "x 33 x 32 x"));
  weights.networks[1].parameters()[7] = NAN;
  EXPECT_TRUE(refused(4, weights.Pack().substr(file.size() - whole.size()), "not a number"));
}

}  // namespace
}  // namespace brett::hatt
