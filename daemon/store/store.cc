#include "daemon/store/store.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <filesystem>

#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "daemon/store/sql_text.h"
#include "daemon/store/store_errors.h"
#include "serving/daemon_options.h"

namespace brett::daemon {
namespace {

constexpr size_t kMemoryStoreBytes = size_t{32} << 20;
constexpr size_t kSerialsPerStatement = 500;
constexpr int kTagSampleSize = 200;
constexpr const char* kRowColumns = "serial, owner, name, version, body, stamp";

absl::StatusOr<std::string> UsersOwnFile() {
  const absl::string_view state = absl::NullSafeStringView(std::getenv("XDG_STATE_HOME"));
  const absl::string_view home = absl::NullSafeStringView(std::getenv("HOME"));
  const bool has_state = absl::StartsWith(state, "/");
  if (!has_state && home.empty())
    return Invalid("HOME is not set; say where to keep games with --store");
  const std::string folder =
      absl::StrCat(has_state ? state : home, has_state ? "" : "/.local/state", "/brett");
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (!error) return folder + "/games.db";
  return Invalid("cannot keep games in ", Printable(folder), ": ", error.message(),
                 "; give another place with --store");
}

absl::StatusOr<std::unique_ptr<Database>> OpenDatabase(const std::string& place) {
  if (place == kMemoryStore) return OpenSqliteInMemory(kMemoryStoreBytes);
  if (place.starts_with("postgresql://") || place.starts_with("postgres://"))
    return OpenPostgres(place);
  if (const size_t end = place.find("://"); end != std::string::npos) {
    return Invalid("unknown kind of store ", Quote(place.substr(0, end)),
                   "; give a file, memory, or postgresql://...");
  }
  if (place != kUsersOwnStore) return OpenSqliteFile(place);
  BRETT_ASSIGN_OR_RETURN(const std::string path, UsersOwnFile());
  return OpenSqliteFile(path);
}

int64_t VersionIn(const std::string& cell) {
  const int64_t version = NumberIn(cell);
  return version > 0 && version < INT64_MAX ? version : 0;
}

std::vector<Row> RowsFrom(SqlRows cells) {
  std::vector<Row> rows;
  for (std::vector<std::string>& each : cells) {
    rows.push_back({NumberIn(each[0]), std::move(each[1]), std::move(each[2]), VersionIn(each[3]),
                    std::move(each[4]), NumberIn(each[5])});
  }
  return rows;
}

const char* ColumnOf(Timer timer) {
  return std::array{"ai_due", "flag_due", "idle_since"}[static_cast<int>(timer)];
}

// The end of a query for the entries of the tag $1 that follow the serial $2.
std::string WalkOf(const RowQuery& query, absl::string_view more_conditions) {
  return absl::StrCat("FROM brett_tags t WHERE t.tag = $1 AND t.serial ",
                      query.is_newest_first ? "<" : ">", " $2", more_conditions,
                      " ORDER BY t.serial", query.is_newest_first ? " DESC" : "");
}

// The tag whose next entries lie furthest apart. Walking that one visits the fewest rows in vain.
absl::StatusOr<size_t> RarestTag(Connection& connection, const RowQuery& query, int64_t from) {
  size_t rarest = 0;
  int64_t widest = 0;
  for (size_t i = 0; query.tags.size() > 1 && i < query.tags.size(); ++i) {
    BRETT_ASSIGN_OR_RETURN(const SqlRows last,
                           connection.Query(absl::StrCat("SELECT t.serial ", WalkOf(query, ""),
                                                         " LIMIT 1 OFFSET ", kTagSampleSize),
                                            {TagKey(query.owner, query.tags[i]), from}));
    if (last.empty()) return i;
    const int64_t reach = std::abs(NumberIn(last[0][0]) - from);
    if (reach > widest) std::tie(rarest, widest) = std::pair(i, reach);
  }
  return rarest;
}

absl::StatusOr<SqlRows> SelectTagged(Connection& connection, const RowQuery& query) {
  const int64_t from = query.after == 0 && query.is_newest_first ? INT64_MAX : query.after;
  BRETT_ASSIGN_OR_RETURN(const size_t rarest, RarestTag(connection, query, from));
  SqlValues values = {TagKey(query.owner, query.tags[rarest]), from, int64_t{query.count}};
  std::string others;
  for (size_t i = 0; i < query.tags.size(); ++i) {
    if (i == rarest) continue;
    values.emplace_back(TagKey(query.owner, query.tags[i]));
    // A scalar subquery, since PostgreSQL would turn EXISTS into a join and choose the order
    // itself.
    absl::StrAppend(&others, " AND (SELECT 1 FROM brett_tags WHERE tag = $", values.size(),
                    " AND serial = t.serial) = 1");
  }
  return connection.Query(
      absl::StrCat("SELECT ", kRowColumns, " FROM (SELECT t.serial AS wanted ",
                   WalkOf(query, others),
                   " LIMIT $3) page CROSS JOIN brett_records WHERE serial = wanted"),
      values);
}

}  // namespace

absl::StatusOr<std::unique_ptr<Store>> Store::Open(const std::string& place, Observer& observer) {
  BRETT_ASSIGN_OR_RETURN(std::unique_ptr<Database> database, OpenDatabase(place));
  return std::make_unique<Store>(std::move(database), observer);
}

absl::Status Store::Observed(bool is_write, const Database::Work& work) {
  const auto start = std::chrono::steady_clock::now();
  absl::Status status = is_write ? database_->Write(work) : database_->Read(work);
  observer_.OnStoreCall(is_write, std::chrono::steady_clock::now() - start,
                        IsStoreFault(status) ? status : absl::OkStatus());
  return status;
}

absl::StatusOr<SqlRows> Store::Select(const std::string& sql, const SqlValues& values) {
  absl::StatusOr<SqlRows> rows;
  BRETT_RETURN_IF_ERROR(Observed(/*is_write=*/false, [&](Connection& connection) {
    return (rows = connection.Query(sql, values)).status();
  }));
  return rows;
}

Store::Found Store::FindWhere(const std::string& condition, const SqlValues& values) {
  BRETT_ASSIGN_OR_RETURN(
      SqlRows cells,
      Select(absl::StrCat("SELECT ", kRowColumns, " FROM brett_records WHERE ", condition),
             values));
  if (cells.empty()) return std::nullopt;
  return std::move(RowsFrom(std::move(cells)).front());
}

Store::Found Store::FindByName(const std::string& owner, const std::string& name) {
  return FindWhere("owner = $1 AND name = $2", {owner, AsKey(name)});
}

Store::Found Store::FindByRequestKey(const std::string& owner, const std::string& key) {
  return FindWhere("owner = $1 AND request_key = $2", {owner, AsKey(key)});
}

Store::Found Store::FindBySharedName(const std::string& shared_name) {
  return FindWhere("shared_name = $1", {AsKey(shared_name)});
}

Store::Found Store::FindByUniqueTag(const std::string& tag) {
  return FindWhere("serial = (SELECT serial FROM brett_tags WHERE tag = $1)", {TagKey("", tag)});
}

Store::Found Store::FindBySerial(int64_t serial) { return FindWhere("serial = $1", {serial}); }

absl::StatusOr<std::vector<Row>> Store::List(const RowQuery& query) {
  absl::StatusOr<SqlRows> cells;
  BRETT_RETURN_IF_ERROR(Observed(/*is_write=*/false, [&](Connection& connection) {
    return (cells = SelectTagged(connection, query)).status();
  }));
  std::vector<Row> rows = RowsFrom(*std::move(cells));
  std::ranges::sort(
      rows, {}, [&](const Row& row) { return query.is_newest_first ? -row.serial : row.serial; });
  return rows;
}

absl::StatusOr<std::vector<Part>> Store::PartsOf(int64_t serial, PartKey first, PartKey last) {
  BRETT_ASSIGN_OR_RETURN(
      SqlRows rows,
      Select("SELECT version, place, body FROM brett_parts WHERE serial = $1"
             " AND version BETWEEN $2 AND $3 AND place BETWEEN $4 AND $5 ORDER BY version, place",
             {serial, first.version, last.version, first.place, last.place}));
  std::vector<Part> parts;
  for (std::vector<std::string>& row : rows)
    parts.push_back({{NumberIn(row[0]), NumberIn(row[1])}, std::move(row[2])});
  return parts;
}

absl::StatusOr<std::map<int64_t, int64_t>> Store::VersionsOf(std::span<const int64_t> serials) {
  std::map<int64_t, int64_t> versions;
  while (!serials.empty()) {
    const auto some = serials.first(std::min(serials.size(), kSerialsPerStatement));
    serials = serials.subspan(some.size());
    BRETT_ASSIGN_OR_RETURN(
        const SqlRows rows,
        Select(absl::StrCat("SELECT serial, version FROM brett_records WHERE serial IN (",
                            absl::StrJoin(some, ","), ")"),
               {}));
    for (const auto& row : rows) versions[NumberIn(row[0])] = VersionIn(row[1]);
  }
  return versions;
}

absl::StatusOr<Snapshot> Store::TakeSnapshot() {
  absl::StatusOr<SqlRows> cells;
  BRETT_RETURN_IF_ERROR(Observed(/*is_write=*/false, [&](Connection& connection) {
    const std::string sql = absl::StrCat("SELECT store_id, stamp, ", connection.dialect().snapshot,
                                         " FROM brett_schema");
    return (cells = connection.Query(sql, {})).status();
  }));
  if (cells->empty()) return StoreDamaged("the table brett_schema is empty");
  const std::vector<std::string>& row = cells->front();
  const int64_t origin = NumberIn(row[1]);
  const std::vector<std::string> parts = absl::StrSplit(row[2], ':');
  Snapshot snapshot = {NumberIn(row[0]), origin + NumberIn(parts[1])};
  for (const absl::string_view stamp : absl::StrSplit(parts[2], ',', absl::SkipEmpty()))
    snapshot.open_stamps.insert(origin + NumberIn(std::string(stamp)));
  return snapshot;
}

absl::StatusOr<std::vector<Row>> Store::Changes(const std::string& owner, ChangeKey after,
                                                int64_t end_stamp, int count) {
  const std::string wanted = " WHERE owner = $1 AND (stamp, serial) > ($2, $3) AND stamp < $4";
  BRETT_ASSIGN_OR_RETURN(SqlRows cells,
                         Select(absl::StrCat("SELECT ", kRowColumns, " FROM brett_records", wanted,
                                             " UNION ALL SELECT serial, owner, name, 0, '', stamp"
                                             " FROM brett_deletions",
                                             wanted, " ORDER BY stamp, serial LIMIT $5"),
                                {owner, after.stamp, after.serial, end_stamp, int64_t{count}}));
  return RowsFrom(std::move(cells));
}

absl::StatusOr<int64_t> Store::ForgottenStamp(const std::string& owner) {
  BRETT_ASSIGN_OR_RETURN(
      const SqlRows cells,
      Select("SELECT forgotten_stamp FROM brett_owners WHERE owner = $1", {owner}));
  return cells.empty() ? 0 : NumberIn(cells[0][0]);
}

absl::Status Store::Write(const std::function<absl::Status(Transaction&)>& work) {
  return Observed(/*is_write=*/true, [&](Connection& connection) {
    Transaction transaction(connection);
    return work(transaction);
  });
}

absl::StatusOr<std::vector<Row>> Store::Claim(Timer timer, WallTime due, WallTime next, int count) {
  const char* const column = ColumnOf(timer);
  // Mostly nothing is due, and a read finds that out without a lock.
  BRETT_ASSIGN_OR_RETURN(
      SqlRows candidates,
      Select(
          absl::StrFormat(
              "SELECT serial FROM brett_records WHERE %1$s <= $1 ORDER BY %1$s LIMIT $2", column),
          {MicrosecondsOrNull(due), int64_t{count}}));
  if (candidates.empty()) return std::vector<Row>();
  // Every daemon locks rows in one order, so that none deadlocks.
  std::ranges::sort(candidates, {}, [](const auto& row) { return NumberIn(row[0]); });
  const std::string update = absl::StrFormat(
      "UPDATE brett_records SET %1$s = $3 WHERE serial = $1 AND %1$s + 0 <= $2 RETURNING %2$s",
      column, kRowColumns);
  SqlRows claimed;
  BRETT_RETURN_IF_ERROR(Observed(/*is_write=*/true, [&](Connection& connection) {
    claimed.clear();
    for (const auto& candidate : candidates) {
      BRETT_ASSIGN_OR_RETURN(
          SqlRows rows, connection.Query(update, {NumberIn(candidate[0]), MicrosecondsOrNull(due),
                                                  MicrosecondsOrNull(next)}));
      if (!rows.empty()) claimed.push_back(std::move(rows.front()));
    }
    return absl::OkStatus();
  }));
  return RowsFrom(std::move(claimed));
}

absl::Status Store::Postpone(Timer timer, std::span<const int64_t> serials, WallTime next) {
  if (serials.empty()) return absl::OkStatus();
  const std::string update = absl::StrFormat(
      "UPDATE brett_records SET %1$s = %2$d WHERE serial IN (%3$s) AND %1$s + 0 IS NOT NULL",
      ColumnOf(timer), std::get<int64_t>(MicrosecondsOrNull(next)), absl::StrJoin(serials, ","));
  return Observed(/*is_write=*/true,
                  [&](Connection& connection) { return connection.Run(update); });
}

}  // namespace brett::daemon
