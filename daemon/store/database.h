// What the store needs of an SQL database. SQLite and PostgreSQL take the same statements.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/numbers.h"

namespace brett::daemon {

// Text is printable ASCII, so that no encoding or collation has a say.
using SqlValue = std::variant<std::monostate, int64_t, std::string>;
using SqlValues = std::vector<SqlValue>;
// Every cell as text; empty for NULL.
using SqlRows = std::vector<std::vector<std::string>>;

// 0 if the cell holds no whole number, as SQLite allows in any column.
inline int64_t NumberIn(const std::string& cell) {
  int64_t number = 0;
  return absl::SimpleAtoi(cell, &number) ? number : 0;
}

// The little of a schema that differs between databases.
struct SqlDialect {
  const char* serial_key;      // A primary key that counts up, and never gives a number twice.
  const char* bytewise_text;   // A type.
  const char* key_only_table;  // Follows the columns of a table that is all key.
  const char* list_tables;     // A query.
  const char* lock_schema;     // Holds other migrations back until the transaction ends.
  // Each transaction has a stamp, which rises in about the order of their commits.
  const char* new_stamp;  // A statement that gives the transaction one, or null if it needs none.
  const char* own_stamp;  // An expression.
  // An expression for "ANY:NEXT:OPEN,OPEN": all stamps before NEXT have ended, but for those
  // listed. They are counted from brett_schema.stamp.
  const char* snapshot;
};

// For one thread at a time. Errors are those of store_errors.h.
class Connection {
 public:
  virtual ~Connection() = default;

  // One statement, with $1, $2... for the values. If it has values it is kept prepared, so its text
  // must be one of a few.
  virtual absl::StatusOr<SqlRows> Query(const std::string& sql, const SqlValues& values) = 0;
  absl::Status Run(const std::string& sql, const SqlValues& values = {}) {
    return Query(sql, values).status();
  }

  virtual const SqlDialect& dialect() const = 0;
  virtual bool IsBroken() const { return false; }
  // An error if what room is left must be kept for the games under way.
  virtual absl::Status CheckRoomForMore() { return absl::OkStatus(); }
};

// Thread-safe. Work may be run again, if its first run came to nothing.
class Database {
 public:
  using Work = std::function<absl::Status(Connection&)>;

  virtual ~Database() = default;

  virtual absl::Status Read(const Work& work) = 0;
  // All of it or nothing. It is on disk when this returns OK.
  virtual absl::Status Write(const Work& work) = 0;
  // Cheap. An error if it has been tampered with; it then saves what it can.
  virtual absl::Status Inspect() { return absl::OkStatus(); }
};

// Each creates or migrates the schema.
absl::StatusOr<std::unique_ptr<Database>> OpenSqliteFile(const std::string& path);
absl::StatusOr<std::unique_ptr<Database>> OpenSqliteInMemory(size_t max_bytes);
absl::StatusOr<std::unique_ptr<Database>> OpenPostgres(const std::string& url);

}  // namespace brett::daemon
