#include "daemon/rpc/convert.h"

#include <tuple>

#include "absl/strings/str_split.h"
#include "base/status.h"

namespace brett::daemon {

v1::ActionKind ToProto(Action::Kind kind) {
  using enum Action::Kind;
  if (kind == kRoll) return v1::ACTION_KIND_ROLL;
  if (kind == kResignation) return v1::ACTION_KIND_RESIGNATION;
  if (kind == kTimeout) return v1::ACTION_KIND_TIMEOUT;
  return kind == kMove ? v1::ACTION_KIND_MOVE : v1::ACTION_KIND_PASS;
}

Position FromProto(const v1::Position& position) {
  const v1::Rules& rules = position.rules();
  return {.game_type = rules.game_type(),
          .options = {rules.options().begin(), rules.options().end()},
          .start = position.start(),
          .moves = {position.moves().begin(), position.moves().end()}};
}

void ToProto(const Position& position, v1::Position& out) {
  out.mutable_rules()->set_game_type(position.game_type);
  for (const auto& [name, value] : position.options) {
    (*out.mutable_rules()->mutable_options())[name] = value;
  }
  out.set_start(position.start);
  out.mutable_moves()->Add(position.moves.begin(), position.moves.end());
}

void ToBriefProto(const Playthrough& game, v1::State& out) {
  const State& state = game.state();
  out.set_text(state.Text());
  out.set_player(std::string(state.Player()));
  out.set_die(state.Die());
  for (std::string& face : state.ChanceOutcomes()) out.add_chance_outcomes(std::move(face));
  if (const std::optional<Outcome> outcome = game.Result())
    ToProto(*outcome, *out.mutable_outcome());
}

void ToProto(const Playthrough& game, v1::State& out) {
  ToBriefProto(game, out);
  const State& state = game.state();
  for (const Progress& progress : state.Progresses()) {
    v1::Progress& added = *out.add_progress();
    added.set_kind(progress.kind);
    added.set_colour(std::string(progress.colour));
    added.set_count(progress.count);
    added.set_goal(progress.goal);
  }
  out.set_canonical_key(state.CanonicalKey());
  for (Pile& pile : state.Piles()) {
    v1::Pile& added = *out.add_piles();
    added.set_field(std::move(pile.field));
    for (const Colour colour : pile.colours) added.add_colours(colour.data(), colour.size());
  }
}

void ToProto(LegalMove move, v1::ActionKind kind, v1::LegalMove& out) {
  out.set_kind(kind);
  out.set_move(std::move(move.move));
  out.set_from_field(std::move(move.from));
  out.set_to_field(std::move(move.to));
  for (std::string& field : move.captures) out.add_captures(std::move(field));
  for (std::string& field : move.route) out.add_route(std::move(field));
  for (std::string& effect : move.effects) out.add_effects(std::move(effect));
}

void ToProto(const Outcome& outcome, v1::Outcome& out) {
  out.set_reason(outcome.reason);
  for (const Outcome::Result& result : outcome.results) {
    v1::ColourResult& added = *out.add_results();
    added.set_colour(std::string(result.colour));
    added.set_share(result.share);
    added.set_count(result.count);
    if (result.score) added.set_score(*result.score);
  }
}

void ToProto(const absl::Status& status, v1::Error& out) {
  const ErrorDetail detail = DetailOf(status);
  v1::ErrorDetail message;
  message.set_reason(detail.reason);
  message.set_field(detail.field);
  message.set_move_number(detail.move_number);
  for (const absl::string_view move : absl::StrSplit(detail.legal_moves, ' ', absl::SkipEmpty())) {
    message.add_legal_moves(move.data(), move.size());
  }
  out.set_code(status.raw_code());
  out.set_message(std::string(status.message()));
  std::ignore = out.add_details()->PackFrom(message);
}

grpc::Status ToGrpc(const absl::Status& status) {
  if (status.ok()) return grpc::Status::OK;
  v1::Error error;
  ToProto(status, error);
  return {static_cast<grpc::StatusCode>(error.code()), error.message(), error.SerializeAsString()};
}

}  // namespace brett::daemon
