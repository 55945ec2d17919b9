// Records as the store's rows: their tags, by which the lobby filters, and their timers.
#pragma once

#include "base/status.h"
#include "daemon/games/record_json.h"

namespace brett::daemon {

// What is empty or absent lets every game pass.
struct GameFilter {
  Labels labels;
  std::string participant;
  std::optional<bool> is_over;
  std::string participant_to_move;
  std::string colour_to_move;
};

// How long a daemon has an AI seat's turn to itself, unless it asks for longer.
inline constexpr Duration kAiLease = std::chrono::seconds(1);

// Stored rows have these tags, so changing them takes a migration.
Tags TagsOf(const GameRecord& game);
Tags TagsOf(const SeriesRecord& series);
Tags TagsFor(const GameFilter& filter);
std::string TagOfSeatName(const std::string& name);

std::string RequestKey(absl::string_view kind, const std::string& request_id);

Row RowOf(const GameRecord& game);
Row RowOf(const SeriesRecord& series);

template <class Kind>
absl::StatusOr<Kind> RecordFrom(const Row& row) {
  Kind record;
  record.serial = row.serial;
  record.owner = row.owner;
  record.name = row.name;
  record.version = row.version;
  BRETT_RETURN_IF_ERROR(ReadBody(row.body, record));
  return record;
}

}  // namespace brett::daemon
