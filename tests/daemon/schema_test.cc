#include "daemon/store/schema.h"

#include <gtest/gtest.h>

#include "daemon/store/sqlite_connection.h"
#include "tests/support/status.h"

namespace brett::daemon {
namespace {

class SchemaTest : public testing::Test {
 protected:
  void SetUp() override {
    ASSERT_TRUE(Migrate(*connection, migrations, "BEGIN").ok());
    ASSERT_TRUE(
        connection->Run("INSERT INTO brett_owners (owner, record_count) VALUES ('ann', 7)").ok());
  }
  SqlRows Owners() {
    return connection->Query("SELECT owner, record_count FROM brett_owners", {}).value();
  }

  const std::unique_ptr<SqliteConnection> connection =
      SqliteConnection::Open(":memory:", SQLITE_OPEN_READWRITE).value();
  std::vector<Migration> migrations = SchemaMigrations(connection->dialect());
};

TEST_F(SchemaTest, ALaterReleaseAppliesItsStepsOnceAndAnEarlierOneIsThenRefused) {
  const std::vector<Migration> earlier = migrations;
  migrations.push_back({"UPDATE brett_owners SET record_count = record_count + 1"});
  for (int start = 0; start < 2; ++start)
    ASSERT_TRUE(Migrate(*connection, migrations, "BEGIN").ok());
  EXPECT_EQ(Owners(), (SqlRows{{"ann", "8"}}));
  EXPECT_TRUE(Fails(Migrate(*connection, earlier, "BEGIN"), absl::StatusCode::kUnavailable,
                    "use a newer Brett"));
}

TEST_F(SchemaTest, AStepThatFailsTakesBackThoseBeforeIt) {
  const int version = static_cast<int>(migrations.size());
  migrations.push_back({"DELETE FROM brett_owners"});
  migrations.push_back({"DROP TABLE missing"});
  EXPECT_FALSE(Migrate(*connection, migrations, "BEGIN").ok());
  EXPECT_EQ(Owners(), (SqlRows{{"ann", "7"}}));
  EXPECT_EQ(*ReadSchemaVersion(*connection, version + 2), version);
}

}  // namespace
}  // namespace brett::daemon
