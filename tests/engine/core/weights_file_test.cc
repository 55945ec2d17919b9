#include "engine/support/weights_file.h"

#include <gtest/gtest.h>

#include "tests/support/status.h"

namespace brett {
namespace {

TEST(WeightsFileTest, RoundTrips) {
  const std::string bytes = PackWeights("othello", 7, "payload");
  const WeightsFile file = UnpackWeights(bytes).value();
  EXPECT_EQ(file.game, "othello");
  EXPECT_EQ(file.format_version, 7);
  EXPECT_EQ(file.payload, "payload");
}

TEST(WeightsFileTest, EveryCutAndEveryChangedPayloadByteIsNoticed) {
  const std::string bytes = PackWeights("othello", 1, "payload");
  for (size_t size = 0; size < bytes.size(); ++size) {
    EXPECT_TRUE(IsRefused(UnpackWeights(bytes.substr(0, size)), size < 8 ? "not a" : "cut"));
  }
  for (size_t i = bytes.size() - 7; i < bytes.size(); ++i) {
    std::string damaged = bytes;
    damaged[i] ^= 1;
    EXPECT_TRUE(IsRefused(UnpackWeights(damaged), "checksum"));
  }
}

}  // namespace
}  // namespace brett
