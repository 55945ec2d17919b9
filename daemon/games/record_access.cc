#include "daemon/games/record_access.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "daemon/games/new_game.h"

namespace brett::daemon {
namespace {

constexpr size_t kRememberedRequestIds = 256;
constexpr int kDefaultPageSize = 50;
constexpr int kMaxPageSize = 500;

// Seats do not know each other's request ids, nor the owner's, so each has its own.
std::string ScopeOf(const std::string& seat_name) {
  constexpr size_t kTellingDigits = 12;
  return seat_name.empty() ? "" : seat_name.substr(kSeatPrefix.size(), kTellingDigits) + " ";
}

std::string RememberedId(const Change& change) {
  return change.request_id.empty() ? "" : ScopeOf(change.seat_name) + change.request_id;
}

}  // namespace

bool IsRequestOfSeat(const std::string& remembered_id, const std::string& seat_name) {
  return !seat_name.empty() && remembered_id.starts_with(ScopeOf(seat_name));
}

std::string EtagOf(const Record& record) {
  return absl::StrCat(record.serial, ".", record.version);
}

absl::Status WrongMoment(absl::string_view reason, absl::string_view message) {
  return WithDetail(absl::FailedPreconditionError(message), {.reason = std::string(reason)});
}

absl::Status RecordNotFound(absl::string_view kind, const std::string& name) {
  return WithDetail(absl::NotFoundError(absl::StrCat("no ", kind, " is named ", Quote(name))),
                    {.reason = absl::AsciiStrToUpper(kind) + "_NOT_FOUND"});
}

absl::StatusOr<bool> IsRepeat(const Record& record, const Change& change) {
  BRETT_RETURN_IF_ERROR(CheckLength("request_id", change.request_id, kMaxIdBytes));
  if (std::ranges::count(record.recent_request_ids, RememberedId(change)) > 0) return true;
  if (change.etag.empty() || change.etag == EtagOf(record)) return false;
  const std::string name = change.seat_name.empty() ? record.name : "the game";
  return WithDetail(absl::AbortedError(absl::StrCat(name, " has changed since etag ",
                                                    Quote(change.etag), "; get it again")),
                    {.reason = "STALE_ETAG", .field = "etag"});
}

void Stamp(Record& record, const Change& change, WallTime now) {
  record.update_time = now;
  ++record.version;
  std::vector<std::string>& seen = record.recent_request_ids;
  if (!change.request_id.empty()) seen.push_back(RememberedId(change));
  if (seen.size() > kRememberedRequestIds) seen.erase(seen.begin());
}

absl::StatusOr<RowQuery> QueryFor(const PageRequest& request, Tags tags) {
  if (request.size < 0) return InvalidField("page_size", "must not be negative");
  const int size = request.size == 0 ? kDefaultPageSize : std::min(request.size, kMaxPageSize);
  RowQuery query = {.owner = request.owner,
                    .tags = std::move(tags),
                    .is_newest_first = request.is_newest_first,
                    .count = size + 1};
  if (request.token.empty() || (absl::SimpleAtoi(request.token, &query.after) && query.after > 0))
    return query;
  return InvalidField("page_token", absl::StrCat(Quote(request.token), " came from no page"));
}

}  // namespace brett::daemon
