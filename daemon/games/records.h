// What stored games and series have in common: names, etags, safe retries and pages.
#pragma once

#include <string>
#include <vector>

#include "absl/strings/match.h"
#include "base/status.h"
#include "base/text.h"
#include "daemon/games/store.h"

namespace brett::daemon {

// Which record a call changes, and on what conditions.
struct Change {
  std::string name;
  std::string etag;        // If set, it must be the record's.
  std::string request_id;  // If the record has seen it, nothing is done.
};

template <class Item>
struct Page {
  std::vector<Item> items;
  std::string next_page_token;
};

std::string EtagOf(const Record& record);

// FAILED_PRECONDITION.
absl::Status WrongMoment(absl::string_view reason, absl::string_view message);

// Gives a new record its name, times and request id.
absl::Status Christen(Record& record, absl::string_view prefix, const std::string& request_id);

// Whether the change has been made before. If not, its etag must be right.
absl::StatusOr<bool> IsRepeat(const Record& record, const Change& change);

// Notes that the change has been made, and returns the version that it replaces.
int64_t Stamp(Record& record, const Change& change);

// One seat for each colour, in turn order.
absl::StatusOr<std::vector<Seat>> ArrangeSeats(const Playthrough& game, std::vector<Seat> given);

struct PageRequest {
  int size;
  int64_t after;
};
absl::StatusOr<PageRequest> ReadPageRequest(int page_size, const std::string& page_token);

template <class Kind>
absl::StatusOr<Kind> FindRecord(Shelf<Kind>& shelf, const std::string& name) {
  if (absl::StartsWith(name, Kind::kNamePrefix)) return shelf.Get(name);
  return InvalidField("name",
                      absl::StrCat(Quote(name), " is not of the form ", Kind::kNamePrefix, "ID"));
}

// Returns what was deleted. `check` may object.
template <class Kind, class Check>
absl::StatusOr<Kind> DeleteRecord(Shelf<Kind>& shelf, const Change& change, Check check) {
  while (true) {
    BRETT_ASSIGN_OR_RETURN(Kind record, FindRecord(shelf, change.name));
    BRETT_RETURN_IF_ERROR(IsRepeat(record, change).status());
    BRETT_RETURN_IF_ERROR(check(record));
    const absl::Status deleted = shelf.Delete(record.name, record.version);
    if (deleted.ok()) return record;
    if (!absl::IsAborted(deleted)) return deleted;
  }
}

// A page ends early once the `size_of` its records reaches about a megabyte, so that it stays well
// below the 4 MiB that a gRPC client accepts by default.
template <class Item, class Kind, class SizeOf, class Load>
absl::StatusOr<Page<Item>> ListRecords(Shelf<Kind>& shelf, int page_size,
                                       const std::string& page_token, SizeOf size_of, Load load) {
  BRETT_ASSIGN_OR_RETURN(const PageRequest request, ReadPageRequest(page_size, page_token));
  BRETT_ASSIGN_OR_RETURN(std::vector<Kind> records, shelf.List(request.after, request.size + 1));
  Page<Item> page;
  size_t bytes = 0;
  for (Kind& record : records) {
    if (std::ssize(page.items) == request.size || bytes >= (1 << 20)) {
      page.next_page_token = absl::StrCat(page.items.back().record.serial);
      break;
    }
    bytes += size_of(record);
    absl::StatusOr<Item> item = load(std::move(record));
    if (absl::IsNotFound(item.status())) continue;  // It is being deleted.
    BRETT_RETURN_IF_ERROR(item.status());
    page.items.push_back(*std::move(item));
  }
  return page;
}

// Roughly, in a message.
size_t BytesOf(const Position& position);

}  // namespace brett::daemon
