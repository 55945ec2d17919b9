#include "daemon/games/rows.h"

#include <algorithm>

namespace brett::daemon {
namespace {

template <class Kind>
Row CommonRow(const Kind& record) {
  return {.serial = record.serial,
          .owner = record.owner,
          .name = record.name,
          .version = record.version,
          .body = BodyOf(record),
          .request_key = RequestKey(Kind::kKind, record.create_request_id),
          .tags = TagsOf(record)};
}

std::string SeatTag(const std::string& participant) { return "seat:" + participant; }

}  // namespace

Tags TagsFor(const GameFilter& filter) {
  Tags tags;
  for (const auto& [key, value] : filter.labels) {
    // The length tells "a=b" and "c" from "a" and "b=c".
    tags.push_back(absl::StrCat("label:", key.size(), ":", key, "=", value));
  }
  if (!filter.participant.empty()) tags.push_back(SeatTag(filter.participant));
  if (filter.is_over) tags.emplace_back(*filter.is_over ? "over" : "active");
  if (!filter.participant_to_move.empty()) tags.push_back("turn:" + filter.participant_to_move);
  if (!filter.colour_to_move.empty()) tags.push_back("colour:" + filter.colour_to_move);
  if (tags.empty()) tags.emplace_back(GameRecord::kKind);
  return tags;
}

std::string TagOfSeatName(const std::string& name) { return absl::StrCat(kUniqueTag, name); }

Tags TagsOf(const GameRecord& game) {
  const Seat mover = game.turn ? game.seats[*game.turn] : Seat{};
  Tags tags = TagsFor({.labels = game.labels,
                       .is_over = !game.turn,
                       .participant_to_move = mover.participant,
                       .colour_to_move = mover.colour});
  tags.emplace_back(GameRecord::kKind);
  for (const Seat& seat : game.seats) {
    if (!seat.participant.empty()) tags.push_back(SeatTag(seat.participant));
    if (!seat.seat_name.empty()) tags.push_back(TagOfSeatName(seat.seat_name));
  }
  std::ranges::sort(tags);
  tags.erase(std::ranges::unique(tags).begin(), tags.end());
  return tags;
}

Tags TagsOf(const SeriesRecord& /*series*/) { return {std::string(SeriesRecord::kKind)}; }

std::string RequestKey(absl::string_view kind, const std::string& request_id) {
  return request_id.empty() ? "" : absl::StrCat(kind, ":", request_id);
}

Row RowOf(const GameRecord& game) {
  Row row = CommonRow(game);
  row.shared_name = game.shared_name;
  row.flag_due = game.FlagTime();
  // The daemon that stores the change takes the turn.
  if (game.IsAiTurn()) row.ai_due = game.update_time + kAiLease;
  // A round expires with its series, and a game that will go on by itself not at all.
  if (game.series.empty() && !row.flag_due && !row.ai_due) row.idle_since = game.update_time;
  return row;
}

Row RowOf(const SeriesRecord& series) {
  Row row = CommonRow(series);
  row.idle_since = series.update_time;
  return row;
}

}  // namespace brett::daemon
