#include "daemon/games/records.h"

#include <algorithm>

#include "absl/strings/numbers.h"
#include "base/system_random.h"

namespace brett::daemon {
namespace {

constexpr size_t kMaxRequestIdBytes = 128;
constexpr size_t kMaxParticipantBytes = 256;
constexpr size_t kRememberedRequestIds = 256;
constexpr int kDefaultPageSize = 50;
constexpr int kMaxPageSize = 500;

}  // namespace

std::string EtagOf(const Record& record) {
  return absl::StrCat(record.serial, ".", record.version);
}

absl::Status WrongMoment(absl::string_view reason, absl::string_view message) {
  return WithDetail(absl::FailedPreconditionError(message), {.reason = std::string(reason)});
}

absl::Status Christen(Record& record, absl::string_view prefix, const std::string& request_id) {
  record.name = absl::StrCat(prefix, RandomId());
  record.create_time = record.update_time = std::chrono::system_clock::now();
  record.create_request_id = request_id;
  return CheckLength("request_id", request_id, kMaxRequestIdBytes);
}

absl::StatusOr<bool> IsRepeat(const Record& record, const Change& change) {
  BRETT_RETURN_IF_ERROR(CheckLength("request_id", change.request_id, kMaxRequestIdBytes));
  if (std::ranges::count(record.recent_request_ids, change.request_id) > 0) return true;
  if (change.etag.empty() || change.etag == EtagOf(record)) return false;
  return WithDetail(absl::AbortedError(absl::StrCat(record.name, " has changed since etag ",
                                                    Quote(change.etag), "; get it again")),
                    {.reason = "STALE_ETAG", .field = "etag"});
}

int64_t Stamp(Record& record, const Change& change) {
  record.update_time = std::chrono::system_clock::now();
  std::vector<std::string>& seen = record.recent_request_ids;
  if (!change.request_id.empty()) seen.push_back(change.request_id);
  if (seen.size() > kRememberedRequestIds) seen.erase(seen.begin());
  return record.version++;
}

absl::StatusOr<std::vector<Seat>> ArrangeSeats(const Playthrough& game, std::vector<Seat> given) {
  const std::vector<Colour> colours = game.rules().Colours();
  if (given.size() > colours.size()) {
    return InvalidField("seats", absl::StrCat("this game has only ", colours.size()));
  }
  std::ranges::stable_partition(given, [](const Seat& seat) { return !seat.colour.empty(); });
  std::vector<Seat> seats(colours.size());
  for (Seat& seat : given) {
    BRETT_RETURN_IF_ERROR(CheckLength("seats.participant", seat.participant, kMaxParticipantBytes));
    auto place = std::ranges::find(seats, "", &Seat::colour);
    if (!seat.colour.empty()) {
      BRETT_ASSIGN_OR_RETURN(const Colour colour, game.FindColour(seat.colour));
      place = seats.begin() + (std::ranges::find(colours, colour) - colours.begin());
      if (!place->colour.empty()) {
        return InvalidField("seats", absl::StrCat(colour, " has two seats"));
      }
    }
    *place = {std::string(colours[place - seats.begin()]), std::move(seat.participant)};
  }
  for (size_t i = 0; i < seats.size(); ++i) seats[i].colour = std::string(colours[i]);
  return seats;
}

absl::StatusOr<PageRequest> ReadPageRequest(int page_size, const std::string& page_token) {
  if (page_size < 0) return InvalidField("page_size", "must not be negative");
  PageRequest request = {.size =
                             page_size == 0 ? kDefaultPageSize : std::min(page_size, kMaxPageSize)};
  if (page_token.empty() || absl::SimpleAtoi(page_token, &request.after)) return request;
  return InvalidField("page_token", absl::StrCat(Quote(page_token), " came from no page"));
}

size_t BytesOf(const Position& position) {
  size_t bytes = position.start.size();
  for (const auto& [name, value] : position.options) bytes += name.size() + value.size();
  for (const std::string& move : position.moves) bytes += 2 + move.size();
  return bytes;
}

}  // namespace brett::daemon
