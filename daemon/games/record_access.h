// How games and series alike are found, added, changed and listed: names, etags, retries and pages.
#pragma once

#include <string>
#include <vector>

#include "absl/strings/match.h"
#include "base/text.h"
#include "daemon/caller.h"
#include "daemon/games/rows.h"

namespace brett::daemon {

// How much of a long game's history a caller wants back.
enum class History { kRecent, kWhole };

// Which record a call changes, and on what conditions.
struct Change {
  std::string name;
  std::string etag;        // If set, it must be the record's.
  std::string request_id;  // If the record has seen it, nothing is done.
  std::string owner;
  History history = History::kRecent;
  std::string seat_name;  // If set, it is made for that seat, which the game must still have.
};

struct PageRequest {
  std::string owner;
  int size = 0;
  std::string token;
  bool is_newest_first = false;
};

template <class Item>
struct Page {
  std::vector<Item> items;
  std::string next_page_token;
};

std::string EtagOf(const Record& record);

// FAILED_PRECONDITION.
absl::Status WrongMoment(absl::string_view reason, absl::string_view message);
absl::Status RecordNotFound(absl::string_view kind, const std::string& name);

// Whether the change has been made before. If not, its etag must be right.
absl::StatusOr<bool> IsRepeat(const Record& record, const Change& change);

// Notes that the change has been made.
void Stamp(Record& record, const Change& change, WallTime now);

// Whether one of a record's recent request ids came through this seat's name.
bool IsRequestOfSeat(const std::string& remembered_id, const std::string& seat_name);

// It asks for one row more than the page holds.
absl::StatusOr<RowQuery> QueryFor(const PageRequest& request, Tags tags);

template <class Kind>
absl::StatusOr<Kind> RecordFrom(const Store::Found& found, const std::string& name) {
  if (!found.ok()) return found.status();
  if (!*found) return RecordNotFound(Kind::kKind, name);
  return RecordFrom<Kind>(**found);
}

template <class Kind>
absl::StatusOr<Kind> FindRecord(Store& store, const std::string& name, const std::string& owner) {
  if (absl::StartsWith(name, Kind::kNamePrefix)) {
    return RecordFrom<Kind>(store.FindByName(owner, name), name);
  }
  return InvalidField("name",
                      absl::StrCat(Quote(name), " is not of the form ", Kind::kNamePrefix, "ID"));
}

// For a record whose body cannot be read, which would otherwise keep its id for ever. If it can be
// read after all, the `damage` was the store's, and is returned.
template <class Kind>
absl::Status DeleteDamaged(Store& store, const Change& change, const absl::Status& damage) {
  BRETT_ASSIGN_OR_RETURN(const std::optional<Row> row, store.FindByName(change.owner, change.name));
  if (!row || RecordFrom<Kind>(*row).ok()) return damage;
  const Record record = {.name = row->name, .serial = row->serial, .version = row->version};
  BRETT_RETURN_IF_ERROR(IsRepeat(record, change).status());
  return store.Write([&](Transaction& transaction) { return transaction.Delete({&*row, 1}); });
}

// Stores a new record and gives it back; or gives the one that its request id created before.
template <class Kind>
absl::StatusOr<Kind> AddRecord(Store& store, Kind record, const Quota& quota,
                               std::vector<Part> parts = {}) {
  Row row = RowOf(record);
  row.new_parts = std::move(parts);
  const absl::Status added = store.Write([&](Transaction& transaction) -> absl::Status {
    BRETT_ASSIGN_OR_RETURN(record.serial, transaction.Insert(row, quota.game_count));
    return absl::OkStatus();
  });
  if (added.ok()) return record;
  if (row.request_key.empty()) return added;
  BRETT_ASSIGN_OR_RETURN(const std::optional<Row> earlier,
                         store.FindByRequestKey(row.owner, row.request_key));
  return earlier ? RecordFrom<Kind>(*earlier) : added;
}

// A page ends early before the `size_of` its items passes a megabyte, so that it stays well
// below the 4 MiB that a gRPC client accepts by default.
template <class Item, class Kind, class SizeOf, class Load>
absl::StatusOr<Page<Item>> ListRecords(Store& store, const PageRequest& request, Tags tags,
                                       SizeOf size_of, Load load) {
  BRETT_ASSIGN_OR_RETURN(const RowQuery query, QueryFor(request, std::move(tags)));
  BRETT_ASSIGN_OR_RETURN(const std::vector<Row> rows, store.List(query));
  Page<Item> page;
  size_t bytes = 0;
  for (size_t i = 0; i < rows.size(); ++i) {
    absl::StatusOr<Kind> record = RecordFrom<Kind>(rows[i]);
    if (record.ok()) bytes += rows[i].body.size() + size_of(*record);
    if (static_cast<int>(i) == query.count - 1 || (i > 0 && bytes > (1 << 20))) {
      page.next_page_token = absl::StrCat(rows[i - 1].serial);
      break;
    }
    absl::StatusOr<Item> item = record.ok() ? load(*std::move(record)) : record.status();
    // One that has just been deleted, or is damaged, must not hide the rest.
    if (absl::IsNotFound(item.status()) || absl::IsDataLoss(item.status())) continue;
    BRETT_RETURN_IF_ERROR(item.status());
    page.items.push_back(*std::move(item));
  }
  return page;
}

}  // namespace brett::daemon
