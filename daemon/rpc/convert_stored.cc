#include "daemon/rpc/convert_stored.h"

#include <google/protobuf/util/time_util.h>

#include "daemon/rpc/convert.h"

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
  }
}

// The fields that a game and a series share by name.
template <class Kind, class Message>
void CopyCommon(const Kind& record, Message& out) {
  out.set_name(record.name);
  out.set_etag(EtagOf(record));
  *out.mutable_create_time() = ToTimestamp(record.create_time);
  *out.mutable_update_time() = ToTimestamp(record.update_time);
  CopySeats(record.seats, *out.mutable_seats());
}

template <class Request, class Message>
NewGame ReadCommon(const Request& request, const Message& wanted, const v1::Position& position) {
  NewGame game = {.position = FromProto(position),
                  .request_id = request.request_id(),
                  .has_physical_die = wanted.physical_die()};
  if (request.has_seed()) game.seed = request.seed();
  for (const v1::Seat& seat : wanted.seats())
    game.seats.push_back({seat.colour(), seat.participant()});
  return game;
}

}  // namespace

NewGame FromProto(const v1::CreateGameRequest& request) {
  return ReadCommon(request, request.game(), request.game().position());
}

absl::StatusOr<NewSeries> FromProto(const v1::CreateSeriesRequest& request) {
  const v1::Series& wanted = request.series();
  if (!v1::Scoring_IsValid(wanted.scoring())) return InvalidField("series.scoring", "is unknown");
  v1::Position start;
  *start.mutable_rules() = wanted.rules();
  NewSeries series = {ReadCommon(request, wanted, start), wanted.round_count()};
  if (wanted.scoring() != v1::SCORING_UNSPECIFIED)
    series.is_by_count = wanted.scoring() == v1::SCORING_COUNT;
  return series;
}

void ToProto(const HostedGame& game, v1::Game& out) {
  const GameRecord& record = game.record;
  CopyCommon(record, out);
  ToProto(record.position, *out.mutable_position());
  ToProto(game.playthrough.state(), *out.mutable_state());
  out.set_series_name(record.series);
  out.set_physical_die(record.dice.is_physical);
  for (const std::vector<Roll>& rolls : record.dice.roll_off) {
    v1::RollOffRound& round = *out.add_roll_off();
    for (const Roll& roll : rolls) {
      v1::Roll& added = *round.add_rolls();
      added.set_colour(roll.colour);
      added.set_face(roll.face);
    }
  }
}

void ToProto(const HostedSeries& series, v1::Series& out) {
  const SeriesRecord& record = series.record;
  CopyCommon(record, out);
  v1::Position start;
  ToProto(record.start, start);
  *out.mutable_rules() = start.rules();
  out.set_round_count(record.round_count);
  out.set_scoring(record.is_by_count ? v1::SCORING_COUNT : v1::SCORING_WINS);
  out.set_physical_die(record.has_physical_die);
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
