#include "daemon/rpc/apply_moves.h"

#include <utility>

#include "absl/strings/numbers.h"
#include "daemon/games/archive.h"
#include "daemon/rpc/convert.h"
#include "daemon/store/store_errors.h"

namespace brett::daemon {
namespace {

constexpr int kMaxBatchSize = 4096;
constexpr int kMaxStatesPerCall = 10'000;
// A request of 4 MiB can name a long stored game thousands of times.
constexpr int kMaxActionsPerCall = 500'000;
constexpr size_t kMaxReplyBytes = size_t{64} << 20;
// Leaves room for what is not counted, within the 4 MiB that a client accepts by default.
constexpr size_t kMaxPageBytes = size_t{3} << 20;

}  // namespace

absl::Status MoveApplier::Apply(const v1::BatchApplyMovesRequest& request,
                                v1::BatchApplyMovesResponse& response) {
  if (request.requests_size() > kMaxBatchSize)
    return InvalidField("requests", absl::StrCat("a batch holds at most ", kMaxBatchSize));
  is_partial_ = request.allow_partial();
  for (const v1::ApplyMovesRequest& game : request.requests()) {
    BRETT_RETURN_IF_ERROR(pace_.Check());
    v1::ApplyMovesResult result;
    absl::Status status = Apply(game, *result.mutable_response());
    if (is_past_limit_ ? !is_partial_ : IsStoreFault(status)) return status;
    if (is_past_limit_ && !response.results().empty()) break;
    if (!status.ok()) {
      // Tells the end of the call from a fault of this game.
      BRETT_RETURN_IF_ERROR(pace_.Check());
      ToProto(status, *result.mutable_error());
      reply_bytes_ += result.ByteSizeLong();
    }
    *response.add_results() = std::move(result);
    if (is_past_limit_ || (is_partial_ && reply_bytes_ > kMaxPageBytes)) break;
  }
  return absl::OkStatus();
}

absl::Status MoveApplier::Apply(const v1::ApplyMovesRequest& request,
                                v1::ApplyMovesResponse& response) {
  if (request.page_size() < 0) return InvalidField("page_size", "must not be negative");
  size_t page_start = 0;
  if (!request.page_token().empty() && !absl::SimpleAtoi(request.page_token(), &page_start))
    return InvalidField("page_token", Quote(request.page_token()) + " came from no page");
  BRETT_ASSIGN_OR_RETURN(Script script, ScriptFor(request, page_start));
  Playthrough& game = script.game;
  for (size_t i = 0; i < script.actions.size(); ++i) {
    first_step_ = i < script.skipped_count ? SIZE_MAX : page_start;
    if (game.PassBefore(script.actions[i]))
      BRETT_RETURN_IF_ERROR(AddStep(game, {}, request, response));
    std::vector<LegalMove> choices;
    if (request.all_details() && IsOnPage(game.Length(), response))
      choices = game.state().LegalMoves();
    BRETT_RETURN_IF_ERROR(game.Play(script.actions[i]));
    BRETT_RETURN_IF_ERROR(AddStep(game, std::move(choices), request, response));
  }
  v1::State& state = *response.mutable_state();
  request.brief() ? ToBriefProto(game, state) : ToProto(game, state);
  if (request.page_size() == 0 && !request.changes_only())
    ToProto(game.position(), *response.mutable_position());
  return Charge(state.ByteSizeLong() + response.position().ByteSizeLong());
}

absl::StatusOr<HostedGame> MoveApplier::Fetch(const std::string& name, History history) {
  pace_.Rest();
  BRETT_ASSIGN_OR_RETURN(HostedGame stored, games_.GetFor(caller_, name, history));
  BRETT_RETURN_IF_ERROR(pace_.Check());
  return stored;
}

absl::StatusOr<MoveApplier::Script> MoveApplier::ScriptOfPage(const std::string& name,
                                                              size_t page_start) {
  const auto is_before_page = [&](const Archive& archive) {
    return std::cmp_less_equal(archive.action_count, page_start);
  };
  BRETT_ASSIGN_OR_RETURN(HostedGame stored, Fetch(name, History::kRecent));
  if (!is_before_page(stored.record.archive)) {
    BRETT_ASSIGN_OR_RETURN(stored, Fetch(name, History::kWhole));
  }
  const Archive* from = &stored.record.archive;
  for (size_t part = stored.parts.size(); !is_before_page(*from);)
    from = &stored.parts[--part].before;
  std::vector<std::string> actions;
  ForEachAction(stored, from->action_count,
                [&](const std::string& move) { actions.push_back(move); });
  Position start = stored.record.position;
  start.moves.clear();
  BRETT_ASSIGN_OR_RETURN(Playthrough game, ReplayRecent(registry_, start, *from));
  return Script{std::move(game), std::move(actions)};
}

absl::StatusOr<MoveApplier::Script> MoveApplier::ScriptFor(const v1::ApplyMovesRequest& request,
                                                           size_t page_start) {
  if (request.has_game_name() && request.page_size() > 0 && request.moves().empty() &&
      !request.changes_only())
    return ScriptOfPage(request.game_name(), page_start);
  std::vector<std::string> added(request.moves().begin(), request.moves().end());
  Position position = FromProto(request.position());
  if (request.has_game_name()) {
    BRETT_ASSIGN_OR_RETURN(
        HostedGame stored,
        Fetch(request.game_name(), request.changes_only() ? History::kRecent : History::kWhole));
    if (request.changes_only()) return Script{std::move(stored.playthrough), std::move(added)};
    position = WholePosition(stored);
  }
  const size_t skipped_count = request.changes_only() ? position.moves.size() : 0;
  position.moves.insert(position.moves.end(), added.begin(), added.end());
  BRETT_ASSIGN_OR_RETURN(Playthrough game, Playthrough::Begin(registry_, position));
  return Script{std::move(game), std::move(position.moves), skipped_count};
}

// For the action that the game has just had. Its details are among `choices`, if they are wanted.
absl::Status MoveApplier::AddStep(const Playthrough& game, std::vector<LegalMove> choices,
                                  const v1::ApplyMovesRequest& request,
                                  v1::ApplyMovesResponse& response) {
  if (++action_count_ > kMaxActionsPerCall)
    return Exceed("moves", absl::StrCat("one call replays at most ", kMaxActionsPerCall));
  if (action_count_ % kActionsBetweenChecks == 0) BRETT_RETURN_IF_ERROR(pace_.Check());
  const size_t index = game.Length() - 1;
  if (request.brief() || !IsOnPage(index, response)) return absl::OkStatus();
  const bool is_paged = request.page_size() > 0;
  if (is_paged && !response.steps().empty() &&
      (response.steps_size() == request.page_size() || state_count_ == kMaxStatesPerCall ||
       reply_bytes_ > kMaxPageBytes - (size_t{64} << 10))) {
    response.set_next_page_token(absl::StrCat(index));
    return absl::OkStatus();
  }

  v1::Step& step = *response.add_steps();
  step.set_player(std::string(game.actions().back().player));
  step.set_move(game.position().moves.back());
  step.set_kind(ToProto(game.actions().back().kind));
  step.set_forced(game.actions().back().kind == Action::Kind::kForcedPass);
  const auto chosen = std::ranges::find(choices, step.move(), &LegalMove::move);
  if (chosen != choices.end()) ToProto(std::move(*chosen), step.kind(), *step.mutable_details());
  if (request.all_states()) {
    if (++state_count_ > kMaxStatesPerCall)
      return Exceed("all_states", absl::StrCat("one call gives at most ", kMaxStatesPerCall));
    ToProto(game, *step.mutable_state());
  }
  constexpr size_t kFramingBytes = 3;
  return Charge(step.ByteSizeLong() + kFramingBytes);
}

absl::Status MoveApplier::Charge(size_t bytes) {
  const size_t most = is_partial_ ? kMaxPageBytes : kMaxReplyBytes;
  reply_bytes_ += bytes;
  if (reply_bytes_ <= most) return absl::OkStatus();
  return Exceed("moves", absl::StrCat("the reply would pass ", most >> 20, " MiB"));
}

absl::Status MoveApplier::Exceed(absl::string_view field, const std::string& limit) {
  is_past_limit_ = true;
  return InvalidField(
      field, limit + "; set page_size to get a game in pages, or allow_partial to split a batch");
}

}  // namespace brett::daemon
