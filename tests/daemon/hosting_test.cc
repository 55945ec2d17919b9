#include "daemon/games/hosting.h"

#include <gtest/gtest.h>

#include <atomic>
#include <filesystem>
#include <thread>

#include "base/system_random.h"
#include "tests/support/games.h"
#include "tests/support/status.h"

namespace brett::daemon {
namespace {

using std::chrono::seconds;

class LatestVersion final : public Watcher {
 public:
  void OnChange(const HostedGame& game) override {
    const std::lock_guard lock(mutex_);
    version_ = std::max(version_, game.record.version);
    changed_.notify_all();
  }
  void OnEnd(const absl::Status& /*why*/) override {}

  bool Reaches(int64_t version) {
    std::unique_lock lock(mutex_);
    return changed_.wait_for(lock, seconds(60), [&] { return version_ == version; });
  }

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  int64_t version_ = 0;
};

// With a file, it is read and written on separate connections. The end-to-end tests add PostgreSQL.
class HostingTest : public testing::TestWithParam<const char*> {
 protected:
  struct Folder {
    Folder() { std::filesystem::create_directory(path); }
    ~Folder() { std::filesystem::remove_all(path); }
    const std::string path = testing::TempDir() + RandomId();
  };

  // How many of eight threads succeed with `call` at once.
  static int Race(const std::function<bool()>& call) {
    std::atomic<int> successes = 0;
    std::vector<std::jthread> threads(8);
    for (std::jthread& thread : threads)
      thread = std::jthread([&] { successes += call() ? 1 : 0; });
    threads.clear();
    return successes;
  }

  const Folder folder;
  Observer observer;
  const std::unique_ptr<Store> store =
      Store::Open(GetParam() == std::string("memory") ? kMemoryStore : folder.path + "/games.db",
                  observer)
          .value();
  Suggester suggester{1, 1 << 20, observer};
  Hosting hosting{TestRegistry(), *store, suggester, observer, {}};
  GameHost& host = hosting.games();
};

INSTANTIATE_TEST_SUITE_P(Stores, HostingTest, testing::Values("memory", "file"));

TEST_P(HostingTest, OfCallersRacingForOneMoveExactlyOneSucceeds) {
  for (int round = 0; round < 20; ++round) {
    const GameRecord game = host.Create({})->record;
    EXPECT_EQ(Race([&] { return host.Move({game.name}, "f5", "black").ok(); }), 1);
    const std::string etag = EtagOf(*host.Find(game.name));
    EXPECT_EQ(Race([&] { return host.Undo({game.name, etag}).ok(); }), 1);
  }
}

TEST_P(HostingTest, RacingRetriesAllSucceedAndActOnce) {
  EXPECT_EQ(Race([&] { return host.Create({.request_id = "new"}).ok(); }), 8);
  const Page<HostedGame> page = host.List({}).value();
  ASSERT_EQ(page.items.size(), 1);
  const GameRecord& game = page.items[0].record;
  EXPECT_EQ(Race([&] { return host.Move({game.name, EtagOf(game), "1"}, "f5", "").ok(); }), 8);
  EXPECT_EQ(host.Find(game.name)->position.moves.size(), 1);
}

TEST_P(HostingTest, RacingCreatorsGetExactlyTheirQuota) {
  EXPECT_EQ(Race([&] { return host.Create({.caller = {"ann", {.game_count = 3}}}).ok(); }), 3);
  EXPECT_EQ(host.List({"ann"})->items.size(), 3);
}

TEST_P(HostingTest, OfCallersRacingToStartARoundOneSucceedsAndNoStrayGameIsLeft) {
  SeriesHost& series = hosting.series();
  const std::string name = series.Create({.round_count = 20})->record.name;
  for (size_t round = 1; round <= 20; ++round) {
    EXPECT_EQ(Race([&] { return series.StartRound({name}).ok(); }), 1);
    ASSERT_EQ(host.List({})->items.size(), round);
    ASSERT_TRUE(host.Resign({series.Get(name)->rounds.back().game_name}, "").ok());
  }
}

TEST_P(HostingTest, AWatcherThatJoinsDuringChangesEndsUpToDate) {
  const std::string name = host.Create({})->record.name;
  const auto watcher = std::make_shared<LatestVersion>();
  const std::jthread player([&] {
    for (int i = 0; i < 50; ++i)
      EXPECT_TRUE(host.Move({name}, "f5", "").ok() && host.Undo({name}).ok());
  });
  const Watchers::Subscription subscription = host.Watch(name, "", watcher).value();
  EXPECT_TRUE(watcher->Reaches(101));
}

TEST_P(HostingTest, TwoHostsOnOneStorePlayEachAiTurnOnce) {
  Hosting other(TestRegistry(), *store, suggester, observer, {});
  const Seat ai = {.ai = Limits{.level = "1"}};
  const GameRecord created = host.Create({.seats = {ai, ai}, .seed = 1})->record;
  GameRecord game = created;
  for (const auto end = SteadyClock::now() + seconds(60); game.turn && SteadyClock::now() < end;) {
    other.games().TellStored(game);  // As if its lease had run out.
    game = *host.Find(created.name);
  }
  EXPECT_FALSE(game.turn);
  EXPECT_EQ(game.version, 1 + std::ssize(game.position.moves));
}

TEST(MemoryStoreTest, WhenFullItRefusesNewGamesKeepsTheOldAndHeals) {
  Observer observer;
  Store store(OpenSqliteInMemory(256 << 10).value(), observer);
  GameHost host(TestRegistry(), store);
  std::vector<std::string> names;
  absl::StatusOr<HostedGame> game;
  while ((game = host.Create({})).ok()) names.push_back(game->record.name);
  EXPECT_TRUE(Fails(game, absl::StatusCode::kResourceExhausted, "delete some"));
  EXPECT_TRUE(host.Move({names.back()}, "f5", "").ok());
  for (int i = 0; i < 50; ++i) ASSERT_TRUE(host.Delete({names[i]}).ok());
  EXPECT_TRUE(host.Create({}).ok());
}

TEST(ClocksTest, AnIncrementIsEarnedOnceForEachPlaceInTheHistory) {
  Clocks clocks = Clocks::Start({.initial = seconds(60), .increment = seconds(5)}, GameAt({}));
  const Playthrough moved = GameAt({.moves = {"f5"}});
  clocks.Charge(0, seconds(10));
  clocks.Credit(moved, 0);
  clocks.Credit(GameAt({}), 1);
  clocks.Credit(moved, 0);
  clocks.Charge(1, seconds(-3));
  EXPECT_EQ(clocks.remaining, (std::vector<Duration>{seconds(55), seconds(60)}));
}

TEST(ClocksTest, ARollSharesItsMovesTime) {
  const auto hatt = [](const std::vector<std::string>& moves) {
    return GameAt(PositionOf("hatt:players=2", "", moves));
  };
  Clocks clocks = Clocks::Start({.per_move = seconds(30)}, hatt({}));
  clocks.Charge(0, seconds(20));
  clocks.Credit(hatt({"4"}), 0);
  EXPECT_EQ(clocks.remaining[0], seconds(10));
  clocks.Credit(hatt({"4", "j1-j5"}), 1);
  EXPECT_EQ(clocks.remaining[0], seconds(30));
}

}  // namespace
}  // namespace brett::daemon
