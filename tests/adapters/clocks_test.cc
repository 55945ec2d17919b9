#include "adapters/gtp/clocks.h"

#include <gtest/gtest.h>

#include "adapters/client/client.h"

namespace brett::gtp {
namespace {

double Remaining(const Clocks& clocks) {
  return client::SecondsOf(clocks.Of("black")->remaining());
}

TEST(ClocksTest, TimeIsUnlimitedUnlessSet) {
  Clocks clocks;
  EXPECT_FALSE(clocks.Of("black"));
  clocks.Configure(0, 1, 0);
  clocks.Report("black", 5, 0);
  EXPECT_FALSE(clocks.Of("black"));
}

TEST(ClocksTest, RunsDownWithoutReportsAndRestartsForANewGame) {
  Clocks clocks;
  clocks.Configure(300, 0, 0);
  clocks.Charge("black", 100);
  clocks.Charge("white", 7);
  EXPECT_LT(Remaining(clocks), 200);
  EXPECT_GT(Remaining(clocks), 199.9);
  clocks.Restart();
  EXPECT_EQ(Remaining(clocks), 300);
}

TEST(ClocksTest, AllowsForARoundedReport) {
  Clocks clocks;
  clocks.Report("black", 10, 1);
  EXPECT_EQ(Remaining(clocks), 9.5);
  EXPECT_EQ(clocks.Of("black")->moves_to_go(), 1);
}

TEST(ClocksTest, BelievesAReportWithAFraction) {
  Clocks clocks;
  clocks.Report("black", 1.25, 0);
  EXPECT_EQ(Remaining(clocks), 1.25);
}

TEST(ClocksTest, LearnsTheLagAndForgetsASlowMoveOnlySlowly) {
  Clocks clocks;
  clocks.Configure(2, 0, 0);
  const auto lag = [&] { return client::SecondsOf(clocks.Of("black")->lag()); };
  EXPECT_FALSE(clocks.Of("black")->has_lag());
  clocks.NoteLag(0.0007, 0.0001);
  EXPECT_NEAR(lag(), 0.003, 1e-6);
  clocks.NoteLag(0.04, 0.02);
  EXPECT_NEAR(lag(), 0.102, 1e-6);
  clocks.NoteLag(0, 0);
  EXPECT_NEAR(lag(), 0.077, 1e-6);
}

TEST(ClocksTest, GoesFromMainTimeThroughOnePeriodAfterAnother) {
  Clocks clocks;
  clocks.Configure(60, 30, 2);
  clocks.Charge("black", 70);
  EXPECT_NEAR(Remaining(clocks), 20, 0.1);
  EXPECT_EQ(clocks.Of("black")->moves_to_go(), 1);
  clocks.Charge("black", 5);
  EXPECT_EQ(Remaining(clocks), 30);
  EXPECT_EQ(clocks.Of("black")->moves_to_go(), 2);
}

}  // namespace
}  // namespace brett::gtp
