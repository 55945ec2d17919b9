// Where games and series live. It knows them only as rows, with tags to list them by and timers.
#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "daemon/observer.h"
#include "daemon/store/database.h"

namespace brett::daemon {

using WallClock = std::chrono::system_clock;
using WallTime = WallClock::time_point;
using Tags = std::vector<std::string>;  // Sorted, and each once.

// A tag that begins like this belongs to no owner, and only one row may have it.
inline constexpr absl::string_view kUniqueTag = "*";

// Of each owner's latest deletions, at least this many are remembered.
inline constexpr int kRememberedDeletions = 10'000;

// Parts are ordered by their keys, and a later part has a later place too.
struct PartKey {
  int64_t version = 0;  // Of the row when the part was added.
  int64_t place = 0;

  bool operator==(const PartKey&) const = default;
};

// A piece of a record that is stored beside its row, and never changes.
struct Part {
  PartKey key;
  std::string body;  // ASCII.
};

struct Row {
  int64_t serial = 0;  // Rises in the order of creation, and never comes back.
  std::string owner;
  std::string name;     // Unique for the owner.
  int64_t version = 0;  // From 1; 0 if it is damaged.
  std::string body;     // ASCII.
  int64_t stamp = 0;    // Of the transaction that last changed it. The store sets it.

  // The rest is not read back.
  std::optional<PartKey> last_kept_part;  // If set, an update removes those after it.
  std::vector<Part> new_parts;
  std::string request_key;  // If set, unique for the owner.
  std::string shared_name;  // If set, unique.
  Tags tags;
  std::optional<WallTime> ai_due;
  std::optional<WallTime> flag_due;
  std::optional<WallTime> idle_since;
};

enum class Timer { kAiDue, kFlagDue, kIdleSince };

struct RowQuery {
  std::string owner;
  Tags tags;          // At least one. A row must have them all.
  int64_t after = 0;  // The serial to go on from; 0 to begin.
  bool is_newest_first = false;
  int count = 0;
};

// Orders changes. A row has the key of its latest.
struct ChangeKey {
  int64_t stamp = 0;
  int64_t serial = 0;

  auto operator<=>(const ChangeKey&) const = default;
};

// Which transactions have ended: all before `next_stamp`, but for the open ones.
struct Snapshot {
  int64_t store_id = 0;  // Random, so that stamps of another store can be told apart.
  int64_t next_stamp = 0;
  std::set<int64_t> open_stamps;
};

// Changes that are stored together or not at all.
class Transaction {
 public:
  explicit Transaction(Connection& connection) : connection_(connection) {}

  // Gives the row's serial. ALREADY_EXISTS if its name or request key is taken; RESOURCE_EXHAUSTED
  // if the owner has `max_count` rows, unless that is 0.
  absl::StatusOr<int64_t> Insert(const Row& row, int64_t max_count);
  // ABORTED unless the stored row has the version before this one's.
  absl::Status Update(const Row& row, const Tags& old_tags);
  // ABORTED unless the stored rows have these versions. They have one owner. For a row given
  // without its tags, all tags are searched, which is slow.
  absl::Status Delete(std::span<const Row> rows);

 private:
  // Runs a statement in which "{stamp}" stands for the transaction's.
  absl::StatusOr<SqlRows> QueryStamped(absl::string_view sql, const SqlValues& values);
  absl::Status CountDeletions(const std::string& owner, int64_t count);
  absl::Status AddParts(int64_t serial, const std::vector<Part>& parts);
  absl::Status AddTags(const std::string& owner, int64_t serial, const Tags& tags);
  absl::Status RemoveTags(const Row& row, const Tags& tags);

  Connection& connection_;
  bool has_stamp_ = false;
};

// Thread-safe. Other processes may have the same store open.
class Store {
 public:
  using Found = absl::StatusOr<std::optional<Row>>;

  // `place` is "memory", a PostgreSQL URL, an SQLite file, or empty for the user's own.
  static absl::StatusOr<std::unique_ptr<Store>> Open(const std::string& place, Observer& observer);
  Store(std::unique_ptr<Database> database, Observer& observer)
      : database_(std::move(database)), observer_(observer) {}

  Found FindByName(const std::string& owner, const std::string& name);
  Found FindByRequestKey(const std::string& owner, const std::string& key);
  Found FindBySharedName(const std::string& shared_name);
  Found FindByUniqueTag(const std::string& tag);
  Found FindBySerial(int64_t serial);
  absl::StatusOr<std::vector<Row>> List(const RowQuery& query);
  // In order, those whose versions and places both lie in this range.
  absl::StatusOr<std::vector<Part>> PartsOf(int64_t serial, PartKey first, PartKey last);
  // By serial, of those that still exist.
  absl::StatusOr<std::map<int64_t, int64_t>> VersionsOf(std::span<const int64_t> serials);

  absl::StatusOr<Snapshot> TakeSnapshot();
  // In order, the owner's first `count` changes after a key and before a stamp. A row that was
  // deleted has no body.
  absl::StatusOr<std::vector<Row>> Changes(const std::string& owner, ChangeKey after,
                                           int64_t end_stamp, int count);
  // The owner's deletions up to this stamp are no longer among the changes.
  absl::StatusOr<int64_t> ForgottenStamp(const std::string& owner);

  // `work` may be run twice.
  absl::Status Write(const std::function<absl::Status(Transaction&)>& work);

  // Gives up to `count` rows whose timer has reached `due`, and sets it to `next`, which is later.
  // So no other daemon takes them meanwhile, and they come up again if this one fails.
  absl::StatusOr<std::vector<Row>> Claim(Timer timer, WallTime due, WallTime next, int count);
  // Sets the timer, where it is running. Neither this nor Claim changes a row's version.
  absl::Status Postpone(Timer timer, std::span<const int64_t> serials, WallTime next);

  // To be called often; see Database::Inspect.
  absl::Status Inspect() { return database_->Inspect(); }

 private:
  absl::Status Observed(bool is_write, const Database::Work& work);
  absl::StatusOr<SqlRows> Select(const std::string& sql, const SqlValues& values);
  Found FindWhere(const std::string& condition, const SqlValues& values);

  const std::unique_ptr<Database> database_;
  Observer& observer_;
};

}  // namespace brett::daemon
