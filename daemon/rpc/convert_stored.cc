#include "daemon/rpc/convert_stored.h"

#include <google/protobuf/util/time_util.h>

#include "daemon/games/archive.h"
#include "daemon/rpc/convert.h"
#include "daemon/rpc/convert_search.h"

namespace brett::daemon {
namespace {

using SeatMessages = google::protobuf::RepeatedPtrField<v1::Seat>;

google::protobuf::Timestamp ToTimestamp(std::chrono::system_clock::time_point time) {
  return google::protobuf::util::TimeUtil::NanosecondsToTimestamp(
      std::chrono::nanoseconds(time.time_since_epoch()).count());
}

void CopySeats(const std::vector<Seat>& seats, SeatMessages& out) {
  for (const Seat& seat : seats) {
    v1::Seat& added = *out.Add();
    added.set_colour(seat.colour);
    added.set_participant(seat.participant);
    added.set_seat_name(seat.seat_name);
    if (seat.ai) ToProto(*seat.ai, *added.mutable_ai());
  }
}

void CopyTimeControl(const TimeControl& control, v1::TimeControl& out) {
  if (control.IsPerMove()) {
    *out.mutable_per_move() = ToProto(control.per_move);
  } else {
    *out.mutable_initial() = ToProto(control.initial);
  }
  if (control.increment > Duration::zero()) *out.mutable_increment() = ToProto(control.increment);
}

absl::StatusOr<TimeControl> ReadTimeControl(const v1::TimeControl& message) {
  TimeControl control;
  BRETT_ASSIGN_OR_RETURN(control.initial, ReadDuration("time_control.initial", message.initial()));
  BRETT_ASSIGN_OR_RETURN(control.increment,
                         ReadDuration("time_control.increment", message.increment()));
  BRETT_ASSIGN_OR_RETURN(control.per_move,
                         ReadDuration("time_control.per_move", message.per_move()));
  return control;
}

// The fields that a game and a series share by name.
template <class Kind, class Message>
void CopyCommon(const Kind& record, Message& out) {
  out.set_name(record.name);
  out.set_etag(EtagOf(record));
  *out.mutable_create_time() = ToTimestamp(record.create_time);
  *out.mutable_update_time() = ToTimestamp(record.update_time);
  CopySeats(record.seats, *out.mutable_seats());
  out.mutable_labels()->insert(record.labels.begin(), record.labels.end());
}

template <class Request, class Message>
absl::StatusOr<NewGame> ReadCommon(const Request& request, const Message& wanted,
                                   const Caller& caller) {
  NewGame game = {.request_id = request.request_id(),
                  .labels = {wanted.labels().begin(), wanted.labels().end()},
                  .has_physical_die = wanted.physical_die(),
                  .caller = caller};
  if (request.has_seed()) game.seed = request.seed();
  if (wanted.has_time_control()) {
    BRETT_ASSIGN_OR_RETURN(game.time_control, ReadTimeControl(wanted.time_control()));
  }
  for (const v1::Seat& seat : wanted.seats()) {
    game.seats.push_back({seat.colour(), seat.participant()});
    if (!seat.has_ai()) continue;
    BRETT_ASSIGN_OR_RETURN(game.seats.back().ai, FromProto(seat.ai()));
  }
  return game;
}

void CopyAllButMoves(const HostedGame& game, v1::Game& out) {
  const GameRecord& record = game.record;
  CopyCommon(record, out);
  const Position& position = record.position;
  ToProto(Position{position.game_type, position.options, position.start}, *out.mutable_position());
  ToProto(game.playthrough, *out.mutable_state());
  out.set_shared_name(record.shared_name);
  if (record.clocks) {
    CopyTimeControl(record.clocks->control, *out.mutable_time_control());
    for (int seat = 0; seat < out.seats_size(); ++seat) {
      *out.mutable_seats(seat)->mutable_remaining_time() = ToProto(record.clocks->remaining[seat]);
    }
  }
  if (const std::optional<WallTime> time = record.FlagTime())
    *out.mutable_flag_time() = ToTimestamp(*time);
  out.set_series_name(record.series);
  out.set_round_number(record.round_number);
  out.set_round_count(record.round_count);
  out.set_physical_die(record.dice.physical);
  for (const std::vector<Roll>& rolls : record.dice.roll_off) {
    v1::RollOffRound& round = *out.add_roll_off();
    for (const Roll& roll : rolls) {
      v1::Roll& added = *round.add_rolls();
      added.set_colour(roll.colour);
      added.set_face(roll.face);
    }
  }
}

}  // namespace

absl::StatusOr<NewGame> FromProto(const v1::CreateGameRequest& request, const Caller& caller) {
  BRETT_ASSIGN_OR_RETURN(NewGame game, ReadCommon(request, request.game(), caller));
  game.position = FromProto(request.game().position());
  game.id = request.game_id();
  return game;
}

absl::StatusOr<NewSeries> FromProto(const v1::CreateSeriesRequest& request, const Caller& caller) {
  const v1::Series& wanted = request.series();
  if (!v1::Scoring_IsValid(wanted.scoring())) return InvalidField("series.scoring", "is unknown");
  NewSeries series = {.round_count = wanted.round_count()};
  BRETT_ASSIGN_OR_RETURN(series.game, ReadCommon(request, wanted, caller));
  v1::Position start;
  *start.mutable_rules() = wanted.rules();
  series.game.position = FromProto(start);
  series.game.id = request.series_id();
  if (wanted.scoring() != v1::SCORING_UNSPECIFIED)
    series.is_by_count = wanted.scoring() == v1::SCORING_COUNT;
  return series;
}

void ToProto(const HostedGame& game, v1::Game& out) {
  CopyAllButMoves(game, out);
  v1::Position& position = *out.mutable_position();
  ForEachAction(game, 0, [&](const std::string& move) { position.add_moves(move); });
}

void ToChangeProto(const HostedGame& game, size_t kept_count, v1::Game& out) {
  CopyAllButMoves(game, out);
  v1::HistoryChange& change = *out.mutable_history_change();
  change.set_kept_count(static_cast<int>(kept_count));
  ForEachAction(game, kept_count, [&](const std::string& move) { change.add_added_moves(move); });
}

void JoinChanges(const v1::Game& earlier, v1::Game& later) {
  v1::HistoryChange joined = earlier.history_change();
  const int staying = later.history_change().kept_count() - joined.kept_count();
  if (staying <= 0) return;
  auto& moves = *joined.mutable_added_moves();
  moves.erase(moves.begin() + staying, moves.end());
  moves.MergeFrom(later.history_change().added_moves());
  *later.mutable_history_change() = std::move(joined);
}

void ShowAs(const std::string& name, v1::Game& game) {
  if (name == game.name()) return;
  game.set_name(name);
  game.clear_series_name();
  game.clear_labels();
  if (name != game.shared_name()) game.clear_shared_name();
  for (v1::Seat& seat : *game.mutable_seats()) {
    if (seat.seat_name() == name) game.set_own_colour(seat.colour());
    seat.clear_seat_name();
  }
}

void ToProto(const HostedSeries& series, v1::Series& out) {
  const SeriesRecord& record = series.record;
  CopyCommon(record, out);
  v1::Position start;
  ToProto(record.start, start);
  *out.mutable_rules() = start.rules();
  out.set_round_count(record.round_count);
  out.set_scoring(record.by_count ? v1::SCORING_COUNT : v1::SCORING_WINS);
  out.set_physical_die(record.physical_die);
  if (record.time_control) CopyTimeControl(*record.time_control, *out.mutable_time_control());
  for (const HostedSeries::Round& round : series.rounds) {
    v1::Round& added = *out.add_rounds();
    added.set_game_name(round.game_name);
    CopySeats(round.seats, *added.mutable_seats());
    if (round.outcome) ToProto(*round.outcome, *added.mutable_outcome());
  }
  for (size_t i = 0; i < series.totals.size(); ++i) {
    v1::Total& total = *out.add_totals();
    total.set_participant(record.seats[i].participant);
    total.set_points(series.totals[i]);
  }
  out.mutable_winners()->Add(series.winners.begin(), series.winners.end());
}

}  // namespace brett::daemon
