#include "daemon/games/change_cursor.h"

#include <algorithm>
#include <climits>

#include "absl/strings/str_split.h"
#include "base/status.h"
#include "base/text.h"

namespace brett::daemon {
namespace {

constexpr int kRowsPerRead = 128;

absl::Status TokenExpired(absl::string_view why) {
  return WithDetail(absl::OutOfRangeError(absl::StrCat(why, "; begin again without a token")),
                    {.reason = "TOKEN_EXPIRED", .field = "resume_token"});
}

}  // namespace

std::string ChangeCursor::Place::Token() const {
  const ChangeKey key = awaited.empty() ? passed : std::min(passed, {*awaited.begin(), 0});
  return absl::StrCat(store_id, ".", key.stamp, ".", key.serial,
                      listed ? absl::StrCat(".", *listed) : "");
}

absl::StatusOr<ChangeCursor> ChangeCursor::Open(Store& store, std::string owner, Tags tags,
                                                const std::string& token, bool needs_deletions) {
  ChangeCursor cursor(store, std::move(owner), std::move(tags), needs_deletions);
  BRETT_ASSIGN_OR_RETURN(const Snapshot now, store.TakeSnapshot());
  if (token.empty()) {
    cursor.place_ = {now.store_id, /*listed=*/0, {now.next_stamp, 0}, now.open_stamps};
    return cursor;
  }
  std::vector<int64_t> numbers;
  for (const absl::string_view word : absl::StrSplit(token, absl::MaxSplits('.', 3))) {
    if (!absl::SimpleAtoi(word, &numbers.emplace_back())) numbers.back() = -1;
  }
  if (numbers.size() < 3 || std::ranges::min(numbers) < 0)
    return InvalidField("resume_token", Quote(token) + " came from no stream");
  if (numbers[0] != now.store_id || numbers[1] > now.next_stamp)
    return TokenExpired("the token is of another store");
  cursor.place_ = {.store_id = now.store_id, .passed = {numbers[1], numbers[2]}};
  if (numbers.size() > 3) cursor.place_.listed = numbers[3];
  BRETT_RETURN_IF_ERROR(cursor.CheckNothingIsForgotten(numbers[1]));
  return cursor;
}

absl::StatusOr<std::vector<ChangeCursor::Entry>> ChangeCursor::Next(const Snapshot& now) {
  Place place = place_;
  std::vector<Entry> entries;
  if (place.listed) {
    BRETT_RETURN_IF_ERROR(List(now, place, entries));
  } else {
    BRETT_RETURN_IF_ERROR(AddLate(now, place, entries));
    if (!HasReached(now)) BRETT_RETURN_IF_ERROR(AddNew(now, place, entries));
  }
  // Afterwards, since the store may forget at any moment. It always has later deletions then.
  if (!entries.empty()) BRETT_RETURN_IF_ERROR(CheckNothingIsForgotten(place_.passed.stamp));
  place_ = std::move(place);
  return entries;
}

absl::Status ChangeCursor::List(const Snapshot& now, Place& place,
                                std::vector<Entry>& entries) const {
  BRETT_ASSIGN_OR_RETURN(
      std::vector<Row> rows,
      store_->List(
          {.owner = owner_, .tags = tags_, .after = *place.listed, .count = kRowsPerRead}));
  for (Row& row : rows) {
    place.listed = row.serial;
    const bool comes_as_change = row.stamp >= place.passed.stamp && row.stamp < now.next_stamp;
    if (!comes_as_change) entries.push_back({std::move(row), place.Token()});
  }
  if (rows.size() < kRowsPerRead) place.listed.reset();
  return absl::OkStatus();
}

absl::Status ChangeCursor::AddLate(const Snapshot& now, Place& place,
                                   std::vector<Entry>& entries) const {
  for (const int64_t stamp : place_.awaited) {
    // `now` may be older than the snapshot that the cursor began with.
    if (now.open_stamps.contains(stamp) || stamp >= now.next_stamp) continue;
    BRETT_ASSIGN_OR_RETURN(std::vector<Row> rows,
                           store_->Changes(owner_, {stamp, 0}, stamp + 1, INT_MAX));
    for (Row& row : rows) entries.push_back({std::move(row), place.Token()});
    BRETT_RETURN_IF_ERROR(CheckNothingIsForgotten(stamp));
    place.awaited.erase(stamp);
    if (!rows.empty()) entries.back().token = place.Token();
  }
  return absl::OkStatus();
}

absl::Status ChangeCursor::AddNew(const Snapshot& now, Place& place,
                                  std::vector<Entry>& entries) const {
  const auto pass = [&](ChangeKey key) {
    place.awaited.insert(now.open_stamps.lower_bound(place.passed.stamp),
                         now.open_stamps.upper_bound(key.stamp));
    place.passed = key;
  };
  BRETT_ASSIGN_OR_RETURN(std::vector<Row> rows,
                         store_->Changes(owner_, place.passed, now.next_stamp, kRowsPerRead));
  for (Row& row : rows) {
    pass({row.stamp, row.serial});
    if (!place.awaited.contains(row.stamp)) entries.push_back({std::move(row), place.Token()});
  }
  if (rows.size() < kRowsPerRead) pass({now.next_stamp, 0});
  return absl::OkStatus();
}

absl::Status ChangeCursor::CheckNothingIsForgotten(int64_t since_stamp) const {
  if (!needs_deletions_) return absl::OkStatus();
  BRETT_ASSIGN_OR_RETURN(const int64_t forgotten, store_->ForgottenStamp(owner_));
  if (forgotten == 0 || forgotten < since_stamp) return absl::OkStatus();
  return TokenExpired(
      absl::StrCat("more than ", kRememberedDeletions, " games were deleted since"));
}

}  // namespace brett::daemon
