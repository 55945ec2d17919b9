#include <algorithm>

#include "base/status.h"
#include "brett/v1/rules_service.grpc.pb.h"
#include "daemon/rpc/apply_moves.h"
#include "daemon/rpc/call.h"

namespace brett::daemon {
namespace {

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

// Whether a call surely takes only a moment.
template <class Request>
bool IsBrief(const Request& request) {
  return IsLight(request);
}

bool IsBrief(const v1::ApplyMovesRequest& request) {
  return IsLight(request) && (!request.has_game_name() || request.changes_only());
}

bool IsBrief(const v1::BatchApplyMovesRequest& request) {
  return request.requests_size() <= 64 && IsLight(request) &&
         std::ranges::none_of(request.requests(), &v1::ApplyMovesRequest::has_game_name);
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
    const auto answer = [&](const Caller& caller) {
      const auto work = [&](Pace& pace) { return Answer(request, caller, pace, response); };
      return IsBrief(request) ? work(unpaced)
                              : RunPaced(backend_, *context, caller, needs_store, work);
    };
    std::string name;
    if constexpr (requires { request.game_name(); }) name = request.game_name();
    return ServeGame(backend_, context, method, name, answer, needs_store);
  }

  absl::Status Answer(const v1::ListGameTypesRequest& /*request*/, const Caller& /*caller*/,
                      Pace& /*pace*/, v1::ListGameTypesResponse& response) {
    for (const auto& type : registry_.types())
      DescribeGameType(type->Info(), *response.add_game_types());
    return absl::OkStatus();
  }

  // ApplyMoves, or a batch of them.
  template <class Request, class Response>
  absl::Status Answer(const Request& request, const Caller& caller, Pace& pace,
                      Response& response) {
    return MoveApplier(registry_, backend_.games, caller, pace).Apply(request, response);
  }

  absl::Status Answer(const v1::GetBoardRequest& request, const Caller& caller, Pace& pace,
                      v1::Board& response) {
    Position position = FromProto(request.position());
    if (request.has_game_name()) {
      pace.Rest();
      BRETT_ASSIGN_OR_RETURN(GameRecord game, backend_.games.FindFor(caller, request.game_name()));
      position = std::move(game.position);
    }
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

  absl::StatusOr<Playthrough> GameOf(const v1::ListLegalMovesRequest& request, const Caller& caller,
                                     Pace& pace) {
    if (!request.has_game_name()) return Replay(registry_, FromProto(request.position()), pace);
    pace.Rest();
    BRETT_ASSIGN_OR_RETURN(HostedGame game, backend_.games.GetFor(caller, request.game_name()));
    return std::move(game.playthrough);
  }

  absl::Status Answer(const v1::ListLegalMovesRequest& request, const Caller& caller, Pace& pace,
                      v1::ListLegalMovesResponse& response) {
    BRETT_ASSIGN_OR_RETURN(const Playthrough game, GameOf(request, caller, pace));
    v1::State& state = *response.mutable_state();
    request.brief() ? ToBriefProto(game, state) : ToProto(game, state);
    for (LegalMove& move : game.state().LegalMoves()) {
      if (request.brief()) move = {.move = std::move(move.move)};
      const v1::ActionKind kind = ToProto(KindOfMove(game.state(), move.move));
      ToProto(std::move(move), kind, *response.add_moves());
    }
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
