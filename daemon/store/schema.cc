#include "daemon/store/schema.h"

#include <algorithm>

#include "absl/strings/numbers.h"
#include "absl/strings/str_replace.h"
#include "base/system_random.h"
#include "daemon/store/store_errors.h"

namespace brett::daemon {
namespace {

absl::Status ApplyMissing(Connection& connection, const std::vector<Migration>& migrations) {
  const int newest = static_cast<int>(migrations.size());
  BRETT_RETURN_IF_ERROR(connection.Run(connection.dialect().lock_schema));
  // Another daemon may have come first.
  BRETT_ASSIGN_OR_RETURN(int version, ReadSchemaVersion(connection, newest));
  for (; version < newest; ++version) {
    for (const std::string& statement : migrations[version]) {
      BRETT_RETURN_IF_ERROR(connection.Run(statement));
    }
  }
  BRETT_RETURN_IF_ERROR(connection.Run("UPDATE brett_schema SET version = $1", {newest}));
  return connection.Run("COMMIT");
}

}  // namespace

std::vector<Migration> SchemaMigrations(const SqlDialect& dialect) {
  std::vector<Migration> migrations = {{
      "CREATE TABLE brett_schema (version INTEGER NOT NULL)",
      "INSERT INTO brett_schema VALUES (0)",
      R"(CREATE TABLE brett_records (serial {serial_key}, owner {text} NOT NULL,
           name {text} NOT NULL, version BIGINT NOT NULL, request_key {text}, shared_name {text},
           ai_due BIGINT, flag_due BIGINT, idle_since BIGINT, body TEXT NOT NULL,
           UNIQUE (owner, name)))",
      R"(CREATE UNIQUE INDEX brett_by_request ON brett_records (owner, request_key)
           WHERE request_key IS NOT NULL)",
      R"(CREATE UNIQUE INDEX brett_by_shared_name ON brett_records (shared_name)
           WHERE shared_name IS NOT NULL)",
      "CREATE INDEX brett_by_ai_due ON brett_records (ai_due) WHERE ai_due IS NOT NULL",
      "CREATE INDEX brett_by_flag_due ON brett_records (flag_due) WHERE flag_due IS NOT NULL",
      "CREATE INDEX brett_by_idle_since ON brett_records (idle_since) WHERE idle_since IS NOT NULL",
      R"(CREATE TABLE brett_tags (tag {text} NOT NULL, serial BIGINT NOT NULL,
           PRIMARY KEY (tag, serial)) {key_only})",
      "CREATE TABLE brett_owners (owner {text} PRIMARY KEY, record_count BIGINT NOT NULL)",
  }};
  // A long game of version 1 moves its early actions there when it next changes.
  migrations.push_back({R"(CREATE TABLE brett_parts (serial BIGINT NOT NULL,
      version BIGINT NOT NULL, place BIGINT NOT NULL, body TEXT NOT NULL,
      PRIMARY KEY (serial, version, place)))"});
  migrations.push_back({
      "ALTER TABLE brett_schema ADD stamp BIGINT NOT NULL DEFAULT 0",
      "ALTER TABLE brett_schema ADD store_id BIGINT NOT NULL DEFAULT 0",
      absl::StrCat("UPDATE brett_schema SET store_id = ", SystemRandom() >> 24),
      "ALTER TABLE brett_records ADD stamp BIGINT NOT NULL DEFAULT 0",
      "CREATE INDEX brett_by_stamp ON brett_records (owner, stamp, serial)",
      R"(CREATE TABLE brett_deletions (owner {text} NOT NULL, stamp BIGINT NOT NULL,
           serial BIGINT NOT NULL, name {text} NOT NULL,
           PRIMARY KEY (owner, stamp, serial)) {key_only})",
      "ALTER TABLE brett_owners ADD deletion_count BIGINT NOT NULL DEFAULT 0",
      "ALTER TABLE brett_owners ADD forgotten_stamp BIGINT NOT NULL DEFAULT 0",
  });
  for (Migration& migration : migrations) {
    for (std::string& statement : migration) {
      absl::StrReplaceAll({{"{serial_key}", dialect.serial_key},
                           {"{text}", dialect.bytewise_text},
                           {"{key_only}", dialect.key_only_table}},
                          &statement);
    }
  }
  return migrations;
}

absl::StatusOr<int> ReadSchemaVersion(Connection& connection, int newest) {
  BRETT_ASSIGN_OR_RETURN(const SqlRows tables,
                         connection.Query(connection.dialect().list_tables, {}));
  if (std::ranges::count(tables, std::vector<std::string>{"brett_schema"}) == 0) return 0;
  BRETT_ASSIGN_OR_RETURN(const SqlRows rows,
                         connection.Query("SELECT version FROM brett_schema", {}));
  int version = 0;
  if (rows.size() != 1 || !absl::SimpleAtoi(rows[0][0], &version) || version < 1) {
    return StoreDamaged("the table brett_schema holds no version");
  }
  if (version <= newest) return version;
  return StoreUnavailable(absl::StrCat("its schema has version ", version,
                                       ", and this Brett knows only up to ", newest,
                                       "; use a newer Brett"));
}

absl::Status Migrate(Connection& connection, const std::vector<Migration>& migrations,
                     const std::string& begin) {
  const int newest = static_cast<int>(migrations.size());
  BRETT_ASSIGN_OR_RETURN(const int version, ReadSchemaVersion(connection, newest));
  if (version == newest) return absl::OkStatus();
  BRETT_RETURN_IF_ERROR(connection.Run(begin));
  absl::Status status = ApplyMissing(connection, migrations);
  if (!status.ok()) connection.Run("ROLLBACK").IgnoreError();
  return status;
}

}  // namespace brett::daemon
