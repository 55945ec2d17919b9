#include "daemon/games/game_host.h"

#include <gtest/gtest.h>

#include <atomic>
#include <thread>

#include "daemon/games/memory_store.h"
#include "daemon/games/series_host.h"
#include "tests/support/games.h"
#include "tests/support/status.h"

namespace brett::daemon {
namespace {

class LatestVersion final : public Watcher {
 public:
  void OnChange(const HostedGame& game) override {
    const std::lock_guard lock(mutex);
    version = std::max(version, game.record.version);
  }
  void OnEnd(const absl::Status& /*why*/) override {}

  std::mutex mutex;
  int64_t version = 0;
};

class GameHostTest : public testing::Test {
 protected:
  // How many of eight threads succeed with `call` at once.
  static int Race(const std::function<bool()>& call) {
    std::atomic<int> successes = 0;
    std::vector<std::jthread> threads(8);
    for (std::jthread& thread : threads)
      thread = std::jthread([&] { successes += call() ? 1 : 0; });
    threads.clear();
    return successes;
  }

  const std::unique_ptr<Store> store = NewMemoryStore(1 << 20);
  GameHost host{TestRegistry(), *store};
};

TEST_F(GameHostTest, OfCallersRacingForOneMoveExactlyOneSucceeds) {
  for (int round = 0; round < 50; ++round) {
    const GameRecord game = host.Create({})->record;
    EXPECT_EQ(Race([&] { return host.Move({game.name}, "f5", "black").ok(); }), 1);
    const std::string etag = EtagOf(*host.Find(game.name));
    EXPECT_EQ(Race([&] { return host.Undo({game.name, etag}).ok(); }), 1);
  }
}

TEST_F(GameHostTest, RacingRetriesAllSucceedAndActOnce) {
  EXPECT_EQ(Race([&] { return host.Create({.request_id = "new"}).ok(); }), 8);
  const Page<HostedGame> page = host.List(0, "").value();
  ASSERT_EQ(page.items.size(), 1);
  const GameRecord& game = page.items[0].record;
  EXPECT_EQ(Race([&] { return host.Move({game.name, EtagOf(game), "1"}, "f5", "").ok(); }), 8);
  EXPECT_EQ(host.Find(game.name)->position.moves.size(), 1);
}

TEST_F(GameHostTest, OfCallersRacingToStartARoundOneSucceedsAndNoStrayGameIsLeft) {
  SeriesHost series_host(TestRegistry(), *store, host);
  const std::string name = series_host.Create({.round_count = 30})->record.name;
  for (size_t round = 1; round <= 30; ++round) {
    EXPECT_EQ(Race([&] { return series_host.StartRound({name}).ok(); }), 1);
    ASSERT_EQ(host.List(0, "")->items.size(), round);
    ASSERT_TRUE(host.Resign({series_host.Get(name)->rounds.back().game_name}, "").ok());
  }
}

TEST_F(GameHostTest, AWatcherThatJoinsDuringChangesEndsUpToDate) {
  const std::string name = host.Create({})->record.name;
  const auto watcher = std::make_shared<LatestVersion>();
  {
    const std::jthread player([&] {
      for (int i = 0; i < 100; ++i)
        EXPECT_TRUE(host.Move({name}, "f5", "").ok() && host.Undo({name}).ok());
    });
    ASSERT_TRUE(host.Watch(name, watcher).ok());
  }
  EXPECT_EQ(watcher->version, 201);
}

TEST_F(GameHostTest, AFullStoreRefusesNewGamesKeepsTheOldAndHeals) {
  const std::string first = host.Create({})->record.name;
  absl::Status status;
  while (status.ok()) status = host.Create({}).status();
  EXPECT_TRUE(Fails(status, absl::StatusCode::kResourceExhausted, "delete some"));
  EXPECT_TRUE(host.Move({first}, "f5", "").ok());
  ASSERT_TRUE(host.Delete(first, "").ok());
  EXPECT_TRUE(host.Create({}).ok());
}

}  // namespace
}  // namespace brett::daemon
