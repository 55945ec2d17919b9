#include "daemon/store/sqlite_connection.h"

#include <array>
#include <cerrno>
#include <system_error>

#include "absl/cleanup/cleanup.h"
#include "daemon/store/store_errors.h"

namespace brett::daemon {
namespace {

// For another process that is writing.
constexpr int kBusyMilliseconds = 10'000;

void Bind(sqlite3_stmt& statement, const SqlValues& values) {
  // SQLite takes "$2" for a name, and numbers its parameters as they first appear.
  for (int index = 1; index <= sqlite3_bind_parameter_count(&statement); ++index) {
    const SqlValue& value =
        values[std::stoi(sqlite3_bind_parameter_name(&statement, index) + 1) - 1];
    if (const auto* text = std::get_if<std::string>(&value)) {
      sqlite3_bind_text64(&statement, index, text->data(), text->size(), nullptr, SQLITE_UTF8);
    } else if (const auto* number = std::get_if<int64_t>(&value)) {
      sqlite3_bind_int64(&statement, index, *number);
    }
  }
}

}  // namespace

absl::StatusOr<std::unique_ptr<SqliteConnection>> SqliteConnection::Open(const std::string& path,
                                                                         int flags) {
  auto connection = std::make_unique<SqliteConnection>();
  sqlite3* handle = nullptr;
  const int result = sqlite3_open_v2(path.c_str(), &handle, flags | SQLITE_OPEN_NOMUTEX, nullptr);
  connection->handle_.reset(handle);
  if (result != SQLITE_OK) return connection->LastError();
  sqlite3_busy_timeout(handle, kBusyMilliseconds);
  return connection;
}

absl::StatusOr<SqlRows> SqliteConnection::Query(const std::string& sql, const SqlValues& values) {
  Statement once;
  Statement& statement = values.empty() ? once : prepared_[sql];
  if (!statement) {
    sqlite3_stmt* made = nullptr;
    if (sqlite3_prepare_v2(handle_.get(), sql.c_str(), -1, &made, nullptr) != SQLITE_OK) {
      return LastError();
    }
    statement.reset(made);
  }
  return Step(*statement, values);
}

absl::StatusOr<SqlRows> SqliteConnection::Step(sqlite3_stmt& statement, const SqlValues& values) {
  const absl::Cleanup reset = [&statement] {
    sqlite3_reset(&statement);
    sqlite3_clear_bindings(&statement);
  };
  Bind(statement, values);
  SqlRows rows;
  int result = 0;
  errno = 0;
  while ((result = sqlite3_step(&statement)) == SQLITE_ROW) {
    std::vector<std::string>& row = rows.emplace_back(sqlite3_column_count(&statement));
    for (int column = 0; column < std::ssize(row); ++column) {
      const auto* text = reinterpret_cast<const char*>(sqlite3_column_text(&statement, column));
      if (text != nullptr) row[column].assign(text, sqlite3_column_bytes(&statement, column));
    }
  }
  if (result != SQLITE_DONE) return LastError();
  return rows;
}

absl::Status SqliteConnection::LastError() const {
  const int cause = errno;  // sqlite3_system_errno misses the errors of a commit.
  const int code = sqlite3_errcode(handle_.get());
  std::string message = sqlite3_errmsg(handle_.get());
  if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB) return StoreDamaged(message);
  const bool is_from_system = cause != 0 && (code == SQLITE_IOERR || code == SQLITE_CANTOPEN);
  if (is_from_system) message = std::generic_category().message(cause);
  const bool is_full = code == SQLITE_FULL ||
                       (is_from_system && (cause == ENOSPC || cause == EDQUOT || cause == EFBIG));
  return is_full ? StoreFull(message) : StoreUnavailable(message);
}

const SqlDialect& SqliteConnection::dialect() const {
  static constexpr SqlDialect kDialect = {
      .serial_key = "INTEGER PRIMARY KEY AUTOINCREMENT",
      .bytewise_text = "TEXT",
      .key_only_table = "WITHOUT ROWID",
      .list_tables = "SELECT name FROM sqlite_schema WHERE type = 'table'",
      .lock_schema = "SELECT 1",  // A writer has the whole file to itself.
      .new_stamp = "UPDATE brett_schema SET stamp = stamp + 1",
      .own_stamp = "(SELECT stamp FROM brett_schema)",
      .snapshot = "':1:'"};
  return kDialect;
}

absl::Status SqliteConnection::LimitSize(size_t bytes) {
  BRETT_ASSIGN_OR_RETURN(const SqlRows page_size, Query("PRAGMA page_size", {}));
  max_pages_for_new_records_ = static_cast<int64_t>(bytes) / NumberIn(page_size[0][0]);
  return Run(absl::StrCat("PRAGMA max_page_count = ", max_pages_for_new_records_ * 3 / 2));
}

absl::Status SqliteConnection::CheckRoomForMore() {
  if (max_pages_for_new_records_ == 0) return absl::OkStatus();
  BRETT_ASSIGN_OR_RETURN(const SqlRows beyond,
                         Query("SELECT 1 FROM pragma_page_count, pragma_freelist_count"
                               " WHERE page_count - freelist_count > $1",
                               {max_pages_for_new_records_}));
  return beyond.empty() ? absl::OkStatus() : StoreFull("delete some games");
}

// Through SQLite's own descriptor, since closing another would drop its locks.
std::optional<int64_t> SqliteConnection::BytesByHeader() const {
  sqlite3_file* file = nullptr;
  sqlite3_file_control(handle_.get(), "main", SQLITE_FCNTL_FILE_POINTER, static_cast<void*>(&file));
  std::array<uint8_t, 32> header{};
  if (file->pMethods->xRead(file, header.data(), header.size(), 0) != SQLITE_OK)
    return std::nullopt;
  const int64_t page_bytes = header[16] << 8 | header[17] << 16;  // So 1 stands for 65,536.
  int64_t page_count = 0;
  for (int i = 28; i < 32; ++i) page_count = page_count << 8 | header[i];
  return page_bytes * page_count;
}

}  // namespace brett::daemon
