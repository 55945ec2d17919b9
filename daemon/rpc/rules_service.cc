#include <algorithm>

#include "absl/strings/str_cat.h"
#include "base/status.h"
#include "brett/v1/rules_service.grpc.pb.h"
#include "daemon/rpc/call.h"

namespace brett::daemon {
namespace {

constexpr int kMaxBatchSize = 4096;
constexpr int kMaxStatesPerCall = 10'000;
// A request of 4 MiB can name a long stored game thousands of times.
constexpr int kMaxStepsPerCall = 500'000;

void DescribeTraits(const GameInfo& info, v1::Traits& out) {
  out.set_score_unit(info.score_unit);
  out.set_die_face_count(info.die_face_count);
  out.set_board_style(info.board_style == GameInfo::BoardStyle::kGrid ? v1::BOARD_STYLE_GRID
                                                                      : v1::BOARD_STYLE_TRACK);
  out.set_review_depth(info.review_depth);
  out.set_quick_depth(info.quick_depth);
  out.mutable_rules_summary()->Add(info.rules_summary.begin(), info.rules_summary.end());
}

void DescribeGameType(const GameInfo& info, v1::GameType& out) {
  out.set_name(info.name);
  out.set_title(info.title);
  DescribeTraits(info, *out.mutable_traits());
  for (const GameInfo::Option& option : info.options) {
    v1::RuleOption& added = *out.add_options();
    added.set_name(option.name);
    added.set_description(option.description);
    added.set_default_value(option.default_value);
    added.mutable_choices()->Add(option.choices.begin(), option.choices.end());
    added.set_file_text(option.is_file_text);
  }
  for (const auto& [name, value] : info.unattended_options)
    (*out.mutable_unattended_options())[name] = value;
  for (const GameInfo::Level& level : info.levels) {
    v1::Level& added = *out.add_levels();
    added.set_name(level.name);
    added.set_description(level.description);
  }
}

void DescribeBoard(const Layout& layout, v1::Board& out) {
  for (const Layout::Field& field : layout.fields) {
    v1::Field& added = *out.add_fields();
    added.set_name(field.name);
    added.set_x(field.x);
    added.set_y(field.y);
  }
  for (const auto& [from, to] : layout.edges) {
    v1::Edge& added = *out.add_edges();
    added.set_from_field(from);
    added.set_to_field(to);
  }
  for (const Layout::Zone& zone : layout.zones) {
    v1::Zone& added = *out.add_zones();
    added.set_kind(zone.kind);
    added.set_colour(std::string(zone.colour));
    added.mutable_fields()->Add(zone.fields.begin(), zone.fields.end());
  }
}

void DescribeSides(const Rules& rules, v1::Board& out) {
  for (const Colour colour : rules.Colours()) {
    out.add_colours(std::string(colour));
    auto& sides = *out.mutable_sides();
    const auto side = std::find_if(sides.begin(), sides.end(), [&](const v1::Side& other) {
      return rules.AreAllies(colour, other.colours(0));
    });
    (side == sides.end() ? *sides.Add() : *side).add_colours(std::string(colour));
  }
}

void DescribeState(const Playthrough& game, bool is_brief, v1::State& out) {
  if (is_brief) {
    ToBriefProto(game, out);
  } else {
    ToProto(game, out);
  }
}

// What one call may still put in its answer.
struct Allowance {
  int steps = kMaxStepsPerCall;
  int states = kMaxStatesPerCall;
};

absl::Status AddStep(const Playthrough& game, const v1::ApplyMovesRequest& request,
                     Allowance& allowance, v1::ApplyMovesResponse& out) {
  if (--allowance.steps < 0) {
    return InvalidField("moves", absl::StrCat("one call replays at most ", kMaxStepsPerCall));
  }
  if (request.brief()) return absl::OkStatus();
  v1::Step& step = *out.add_steps();
  step.set_player(std::string(game.actions().back().player));
  step.set_move(game.position().moves.back());
  step.set_kind(ToProto(game.actions().back().kind));
  step.set_forced(game.actions().back().kind == Action::Kind::kForcedPass);
  if (!request.all_states()) return absl::OkStatus();
  if (--allowance.states < 0) {
    return InvalidField("all_states", absl::StrCat("one call gives at most ", kMaxStatesPerCall));
  }
  ToProto(game, *step.mutable_state());
  return absl::OkStatus();
}

// Synchronous, since gRPC answers short calls fastest that way.
class RulesService final : public v1::RulesService::Service {
 public:
  explicit RulesService(const Backend& backend) : backend_(backend) {}

  grpc::Status ListGameTypes(grpc::ServerContext* context, const v1::ListGameTypesRequest* request,
                             v1::ListGameTypesResponse* response) override {
    return Handle(context, __func__, *request, *response, /*needs_store=*/false);
  }

  grpc::Status GetBoard(grpc::ServerContext* context, const v1::GetBoardRequest* request,
                        v1::Board* response) override {
    return Handle(context, __func__, *request, *response, request->has_game_name());
  }

  grpc::Status ListLegalMoves(grpc::ServerContext* context,
                              const v1::ListLegalMovesRequest* request,
                              v1::ListLegalMovesResponse* response) override {
    return Handle(context, __func__, *request, *response, request->has_game_name());
  }

  grpc::Status ApplyMoves(grpc::ServerContext* context, const v1::ApplyMovesRequest* request,
                          v1::ApplyMovesResponse* response) override {
    return Handle(context, __func__, *request, *response, request->has_game_name());
  }

  grpc::Status BatchApplyMoves(grpc::ServerContext* context,
                               const v1::BatchApplyMovesRequest* request,
                               v1::BatchApplyMovesResponse* response) override {
    return Handle(context, __func__, *request, *response,
                  std::ranges::any_of(request->requests(), &v1::ApplyMovesRequest::has_game_name));
  }

 private:
  template <class Request, class Response>
  grpc::Status Handle(const grpc::ServerContext* context, const char* method,
                      const Request& request, Response& response, bool needs_store) {
    const auto answer = [&](const Caller& caller) { return Answer(request, caller, response); };
    return Serve(backend_, context, method, answer, needs_store);
  }

  template <class Request>
  absl::StatusOr<Position> PositionOf(const Request& request, const Caller& caller) {
    if (!request.has_game_name()) return FromProto(request.position());
    BRETT_ASSIGN_OR_RETURN(GameRecord game, backend_.games.Find(request.game_name(), caller.owner));
    return std::move(game.position);
  }

  absl::Status Answer(const v1::ListGameTypesRequest& /*request*/, const Caller& /*caller*/,
                      v1::ListGameTypesResponse& response) {
    for (const auto& type : registry_.types())
      DescribeGameType(type->Info(), *response.add_game_types());
    return absl::OkStatus();
  }

  absl::Status Answer(const v1::ApplyMovesRequest& request, const Caller& caller,
                      v1::ApplyMovesResponse& response) {
    Allowance allowance;
    return Answer(request, caller, allowance, response);
  }

  absl::Status Answer(const v1::BatchApplyMovesRequest& request, const Caller& caller,
                      v1::BatchApplyMovesResponse& response) {
    if (request.requests_size() > kMaxBatchSize) {
      return InvalidField("requests", absl::StrCat("a batch holds at most ", kMaxBatchSize));
    }
    Allowance allowance;
    for (const v1::ApplyMovesRequest& game : request.requests()) {
      v1::ApplyMovesResult& result = *response.add_results();
      absl::Status status = Answer(game, caller, allowance, *result.mutable_response());
      if (allowance.steps < 0 || allowance.states < 0 || IsStoreFault(status)) return status;
      if (!status.ok()) ToProto(status, *result.mutable_error());
    }
    return absl::OkStatus();
  }

  absl::Status Answer(const v1::GetBoardRequest& request, const Caller& caller,
                      v1::Board& response) {
    BRETT_ASSIGN_OR_RETURN(Position position, PositionOf(request, caller));
    if (request.has_rules()) {
      position.game_type = request.rules().game_type();
      position.options = {request.rules().options().begin(), request.rules().options().end()};
    }
    BRETT_ASSIGN_OR_RETURN(const auto rules,
                           registry_.NewRules(position.game_type, position.options));
    DescribeBoard(rules->BoardLayout(), response);
    DescribeSides(*rules, response);
    DescribeTraits((*registry_.Find(position.game_type))->Info(), *response.mutable_traits());
    return absl::OkStatus();
  }

  absl::Status Answer(const v1::ListLegalMovesRequest& request, const Caller& caller,
                      v1::ListLegalMovesResponse& response) {
    BRETT_ASSIGN_OR_RETURN(const Position position, PositionOf(request, caller));
    BRETT_ASSIGN_OR_RETURN(const Playthrough game, Playthrough::Replay(registry_, position));
    DescribeState(game, request.brief(), *response.mutable_state());
    for (LegalMove& move : game.state().LegalMoves()) {
      v1::LegalMove& added = *response.add_moves();
      added.set_kind(ToProto(KindOfMove(game.state(), move.move)));
      added.set_move(std::move(move.move));
      if (request.brief()) continue;
      added.set_from_field(std::move(move.from));
      added.set_to_field(std::move(move.to));
      for (std::string& field : move.captures) added.add_captures(std::move(field));
      for (std::string& field : move.route) added.add_route(std::move(field));
      for (std::string& effect : move.effects) added.add_effects(std::move(effect));
    }
    return absl::OkStatus();
  }

  absl::Status Answer(const v1::ApplyMovesRequest& request, const Caller& caller,
                      Allowance& allowance, v1::ApplyMovesResponse& response) {
    BRETT_ASSIGN_OR_RETURN(Position position, PositionOf(request, caller));
    position.moves.insert(position.moves.end(), request.moves().begin(), request.moves().end());
    BRETT_ASSIGN_OR_RETURN(Playthrough game, Playthrough::Begin(registry_, position));
    for (const std::string& move : position.moves) {
      if (game.PassBefore(move)) {
        BRETT_RETURN_IF_ERROR(AddStep(game, request, allowance, response));
      }
      BRETT_RETURN_IF_ERROR(game.Play(move));
      BRETT_RETURN_IF_ERROR(AddStep(game, request, allowance, response));
    }
    DescribeState(game, request.brief(), *response.mutable_state());
    ToProto(game.position(), *response.mutable_position());
    return absl::OkStatus();
  }

  const Backend backend_;
  const Registry& registry_ = backend_.registry;
};

}  // namespace

std::unique_ptr<grpc::Service> NewRulesService(const Backend& backend) {
  return std::make_unique<RulesService>(backend);
}

}  // namespace brett::daemon
