#include <algorithm>
#include <iterator>
#include <utility>

#include "absl/strings/str_replace.h"
#include "base/status.h"
#include "daemon/store/sql_text.h"

namespace brett::daemon {
namespace {

constexpr int kDeletionsBetweenPurges = 256;

Tags Without(const Tags& tags, const Tags& others) {
  Tags rest;
  std::ranges::set_difference(tags, others, std::back_inserter(rest));
  return rest;
}

absl::Status CheckOneRow(const absl::StatusOr<SqlRows>& changed) {
  if (changed.ok() && changed->empty()) return absl::AbortedError("it has changed");
  return changed.status();
}

}  // namespace

absl::StatusOr<int64_t> Transaction::Insert(const Row& row, int64_t max_count) {
  BRETT_ASSIGN_OR_RETURN(
      const SqlRows inserted,
      QueryStamped(
          "INSERT INTO brett_records (owner, name, version, request_key, shared_name,"
          " ai_due, flag_due, idle_since, body, stamp)"
          " VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, {stamp})"
          " ON CONFLICT DO NOTHING RETURNING serial",
          {row.owner, AsKey(row.name), row.version, KeyOrNull(row.request_key),
           KeyOrNull(row.shared_name), MicrosecondsOrNull(row.ai_due),
           MicrosecondsOrNull(row.flag_due), MicrosecondsOrNull(row.idle_since), row.body}));
  if (inserted.empty()) {
    return WithDetail(absl::AlreadyExistsError(row.name + " exists already"),
                      {.reason = "ID_TAKEN"});
  }
  BRETT_RETURN_IF_ERROR(connection_.CheckRoomForMore());
  const int64_t serial = NumberIn(inserted[0][0]);
  BRETT_RETURN_IF_ERROR(AddTags(row.owner, serial, row.tags));
  BRETT_RETURN_IF_ERROR(AddParts(serial, row.new_parts));

  // Last, since it locks out the owner's other new rows until the commit.
  BRETT_ASSIGN_OR_RETURN(
      const SqlRows counted,
      connection_.Query("INSERT INTO brett_owners (owner, record_count) VALUES ($1, 1)"
                        " ON CONFLICT (owner) DO UPDATE"
                        " SET record_count = brett_owners.record_count + 1 RETURNING record_count",
                        {row.owner}));
  if (max_count == 0 || NumberIn(counted[0][0]) <= max_count) return serial;
  return WithDetail(absl::ResourceExhaustedError(absl::StrCat("you may store ", max_count,
                                                              " games and series; delete some")),
                    {.reason = "TOO_MANY_GAMES"});
}

absl::Status Transaction::Update(const Row& row, const Tags& old_tags) {
  BRETT_RETURN_IF_ERROR(CheckOneRow(QueryStamped(
      "UPDATE brett_records SET version = version + 1, shared_name = $3, ai_due = $4,"
      " flag_due = $5, idle_since = $6, body = $7, stamp = {stamp}"
      " WHERE serial = $1 AND version = $2 RETURNING 1",
      {row.serial, row.version - 1, KeyOrNull(row.shared_name), MicrosecondsOrNull(row.ai_due),
       MicrosecondsOrNull(row.flag_due), MicrosecondsOrNull(row.idle_since), row.body})));
  if (const std::optional<PartKey>& last = row.last_kept_part) {
    BRETT_RETURN_IF_ERROR(connection_.Run(
        "DELETE FROM brett_parts WHERE serial = $1 AND version >= $2 AND place > $3",
        {row.serial, last->version, last->place}));
  }
  BRETT_RETURN_IF_ERROR(AddParts(row.serial, row.new_parts));
  BRETT_RETURN_IF_ERROR(RemoveTags(row, Without(old_tags, row.tags)));
  return AddTags(row.owner, row.serial, Without(row.tags, old_tags));
}

absl::Status Transaction::Delete(std::span<const Row> rows) {
  for (const Row& row : rows) {
    BRETT_RETURN_IF_ERROR(CheckOneRow(
        connection_.Query("DELETE FROM brett_records WHERE serial = $1 AND (version = $2 OR $2 = 0)"
                          " RETURNING 1",
                          {row.serial, row.version})));
    BRETT_RETURN_IF_ERROR(QueryStamped("INSERT INTO brett_deletions VALUES ($1, {stamp}, $2, $3)",
                                       {row.owner, row.serial, AsKey(row.name)})
                              .status());
    BRETT_RETURN_IF_ERROR(
        connection_.Run("DELETE FROM brett_parts WHERE serial = $1", {row.serial}));
    BRETT_RETURN_IF_ERROR(
        row.tags.empty() ? connection_.Run("DELETE FROM brett_tags WHERE serial = $1", {row.serial})
                         : RemoveTags(row, row.tags));
  }
  return CountDeletions(rows.front().owner, std::ssize(rows));
}

absl::StatusOr<SqlRows> Transaction::QueryStamped(absl::string_view sql, const SqlValues& values) {
  const SqlDialect& dialect = connection_.dialect();
  if (!std::exchange(has_stamp_, true) && dialect.new_stamp != nullptr)
    BRETT_RETURN_IF_ERROR(connection_.Run(dialect.new_stamp));
  return connection_.Query(absl::StrReplaceAll(sql, {{"{stamp}", dialect.own_stamp}}), values);
}

absl::Status Transaction::CountDeletions(const std::string& owner, int64_t count) {
  BRETT_ASSIGN_OR_RETURN(
      const SqlRows counted,
      connection_.Query("UPDATE brett_owners SET record_count = record_count - $2,"
                        " deletion_count = deletion_count + $2 WHERE owner = $1"
                        " RETURNING deletion_count",
                        {owner, count}));
  if (counted.empty() || NumberIn(counted[0][0]) % kDeletionsBetweenPurges >= count)
    return absl::OkStatus();
  BRETT_ASSIGN_OR_RETURN(const SqlRows surplus,
                         connection_.Query("SELECT stamp FROM brett_deletions WHERE owner = $1"
                                           " ORDER BY stamp DESC LIMIT 1 OFFSET $2",
                                           {owner, int64_t{kRememberedDeletions}}));
  if (surplus.empty()) return absl::OkStatus();
  const SqlValues values = {owner, NumberIn(surplus[0][0]) - 1};
  BRETT_RETURN_IF_ERROR(
      connection_.Run("DELETE FROM brett_deletions WHERE owner = $1 AND stamp <= $2", values));
  return connection_.Run("UPDATE brett_owners SET forgotten_stamp = $2 WHERE owner = $1", values);
}

absl::Status Transaction::AddParts(int64_t serial, const std::vector<Part>& parts) {
  for (const Part& part : parts) {
    BRETT_RETURN_IF_ERROR(connection_.Run("INSERT INTO brett_parts VALUES ($1, $2, $3, $4)",
                                          {serial, part.key.version, part.key.place, part.body}));
  }
  return absl::OkStatus();
}

absl::Status Transaction::AddTags(const std::string& owner, int64_t serial, const Tags& tags) {
  if (tags.empty()) return absl::OkStatus();
  SqlValues values = {serial};
  std::string sql = "INSERT INTO brett_tags VALUES ";
  for (const std::string& tag : tags) {
    values.emplace_back(TagKey(owner, tag));
    absl::StrAppend(&sql, values.size() == 2 ? "($" : ", ($", values.size(), ", $1)");
  }
  return connection_.Run(sql, values);
}

absl::Status Transaction::RemoveTags(const Row& row, const Tags& tags) {
  if (tags.empty()) return absl::OkStatus();
  SqlValues values = {row.serial};
  std::string sql = "DELETE FROM brett_tags WHERE serial = $1 AND tag IN (";
  for (const std::string& tag : tags) {
    values.emplace_back(TagKey(row.owner, tag));
    absl::StrAppend(&sql, values.size() == 2 ? "$" : ", $", values.size());
  }
  return connection_.Run(sql + ")", values);
}

}  // namespace brett::daemon
