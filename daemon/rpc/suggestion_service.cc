#include "base/status.h"
#include "base/system_random.h"
#include "brett/v1/suggestion_service.grpc.pb.h"
#include "daemon/rpc/convert.h"
#include "daemon/rpc/convert_review.h"
#include "daemon/rpc/convert_search.h"
#include "daemon/rpc/services.h"
#include "daemon/rpc/stream.h"

namespace brett::daemon {
namespace {

constexpr int kMaxCandidates = 1024;
constexpr size_t kMaxContextIdBytes = 128;

TimePoint DeadlineOf(const grpc::CallbackServerContext& context) {
  const auto left = context.deadline() - std::chrono::system_clock::now();
  return left > std::chrono::years(1) ? TimePoint::max() : SteadyClock::now() + left;
}

grpc::Status StatusOfReview(std::optional<StopReason> interruption) {
  if (!interruption) return grpc::Status::OK;
  if (interruption == StopReason::kShutdown) return {grpc::UNAVAILABLE, "the daemon is stopping"};
  if (interruption == StopReason::kCancelled) return grpc::Status::CANCELLED;
  return {grpc::DEADLINE_EXCEEDED, "the deadline came before the end of the review"};
}

// Stops its search when the caller cancels or vanishes. gRPC ends its life by calling OnDone.
class SuggestCall final : public grpc::ServerUnaryReactor {
 public:
  void set_ticket(std::shared_ptr<Scheduler::Ticket> ticket) { ticket_ = std::move(ticket); }

  void OnCancel() override {
    if (ticket_) ticket_->Cancel();
  }
  void OnDone() override { delete this; }

 private:
  std::shared_ptr<Scheduler::Ticket> ticket_;
};

// Callback methods, so that no gRPC thread waits for a search.
class SuggestionService final : public v1::SuggestionService::CallbackService {
 public:
  SuggestionService(const Registry& registry, GameHost& host, Suggester& suggester)
      : registry_(registry), host_(host), suggester_(suggester) {}

  grpc::ServerUnaryReactor* SuggestMove(grpc::CallbackServerContext* context,
                                        const v1::SuggestMoveRequest* request,
                                        v1::SuggestMoveResponse* response) override {
    auto* call = new SuggestCall;
    const auto ticket = Start(*context, *request, /*wants_interims=*/false,
                              [call, response](v1::SuggestMoveResponse result) {
                                *response = std::move(result);
                                call->Finish(grpc::Status::OK);
                              });
    if (ticket.ok()) {
      call->set_ticket(*ticket);
    } else {
      call->Finish(ToGrpc(ticket.status()));
    }
    return call;
  }

  grpc::ServerWriteReactor<v1::SuggestMoveResponse>* AnalyzePosition(
      grpc::CallbackServerContext* context, const v1::AnalyzePositionRequest* request) override {
    const auto stream = Stream<v1::SuggestMoveResponse>::Create(/*queue_length=*/16);
    const auto ticket =
        Start(*context, *request, /*wants_interims=*/true,
              [stream, count = std::make_shared<int64_t>(0)](v1::SuggestMoveResponse result) {
                const bool is_final = result.final();
                stream->Send(std::move(result), ++*count);
                if (is_final) stream->End(grpc::Status::OK);
              });
    return Tie(*stream, ticket);
  }

  grpc::ServerWriteReactor<v1::ReviewGameResponse>* ReviewGame(
      grpc::CallbackServerContext* context, const v1::ReviewGameRequest* request) override {
    // Long enough to drop nothing.
    const auto stream = Stream<v1::ReviewGameResponse>::Create(size_t{2} * kMaxHistoryLength);
    return Tie(*stream, StartReview(*context, *request, stream));
  }

 private:
  // Makes the end of the call stop the search, or ends the call with the reason why there is none.
  template <class Message>
  static Stream<Message>* Tie(Stream<Message>& stream,
                              const absl::StatusOr<std::shared_ptr<Scheduler::Ticket>>& ticket) {
    if (ticket.ok()) {
      stream.OnClose([search = *ticket] { search->Cancel(); });
    } else {
      stream.End(ToGrpc(ticket.status()));
    }
    return &stream;
  }

  absl::StatusOr<std::shared_ptr<Scheduler::Ticket>> StartReview(
      const grpc::CallbackServerContext& context, const v1::ReviewGameRequest& request,
      const std::shared_ptr<Stream<v1::ReviewGameResponse>>& stream) {
    const v1::Limits& limits = request.limits();
    if (!limits.level().empty() || limits.has_window() || limits.has_clock()) {
      return InvalidField("limits", "a review takes no level, window or clock");
    }
    BRETT_RETURN_IF_ERROR(CheckRange("candidate_count", request.candidate_count(), kMaxCandidates));
    BRETT_ASSIGN_OR_RETURN(const Position position, PositionOf(request, host_));
    BRETT_ASSIGN_OR_RETURN(const Playthrough whole, Playthrough::Replay(registry_, position));
    BRETT_ASSIGN_OR_RETURN(Playthrough start, Playthrough::Begin(registry_, position));
    ReviewTask task = {.game = std::make_shared<Playthrough>(std::move(start)),
                       .actions = whole.position().moves,
                       .deadline = DeadlineOf(context)};
    BRETT_ASSIGN_OR_RETURN(task.request.limits,
                           FromProto(limits, whole.type().Info().review_depth));
    task.request.candidate_count = std::max(request.candidate_count(), 1);

    task.on_action = [stream, game = task.game](const ActionReview& review) {
      v1::ReviewGameResponse response;
      ToProto(review, game->rules(), *response.mutable_move());
      stream->Send(std::move(response), review.number);
    };
    task.on_end = [stream, game = task.game](const ReviewSummary& summary) {
      if (!summary.interruption) {
        v1::ReviewGameResponse response;
        ToProto(summary, *game, *response.mutable_summary());
        stream->Send(std::move(response), INT64_MAX);
      }
      stream->End(StatusOfReview(summary.interruption));
    };
    return suggester_.StartReview(std::move(task));
  }

  template <class Request>
  absl::StatusOr<std::shared_ptr<Scheduler::Ticket>> Start(
      const grpc::CallbackServerContext& context, const Request& request, bool wants_interims,
      const std::function<void(v1::SuggestMoveResponse)>& send) {
    SuggestionTask task = {.is_seeded = request.has_seed(),
                           .context_id = request.context_id(),
                           .deadline = DeadlineOf(context)};
    BRETT_RETURN_IF_ERROR(CheckRange("candidate_count", request.candidate_count(), kMaxCandidates));
    BRETT_RETURN_IF_ERROR(CheckLength("context_id", task.context_id, kMaxContextIdBytes));
    BRETT_ASSIGN_OR_RETURN(task.request.limits, FromProto(request.limits()));
    task.request.candidate_count = std::max(request.candidate_count(), 1);
    task.request.seed = request.has_seed() ? request.seed() : SystemRandom();
    if (!task.context_id.empty()) task.caller = context.peer();

    BRETT_ASSIGN_OR_RETURN(const Position position, PositionOf(request, host_));
    BRETT_ASSIGN_OR_RETURN(Playthrough game, Playthrough::Replay(registry_, position));
    task.game = std::make_shared<const Playthrough>(std::move(game));
    task.on_final = [send, searched = task.game](const Suggestion& suggestion) {
      v1::SuggestMoveResponse response;
      ToProto(suggestion, *searched, response);
      send(std::move(response));
    };
    if (wants_interims) task.on_interim = task.on_final;
    return suggester_.Start(std::move(task));
  }

  const Registry& registry_;
  GameHost& host_;
  Suggester& suggester_;
};

}  // namespace

std::unique_ptr<grpc::Service> NewSuggestionService(const Registry& registry, GameHost& host,
                                                    Suggester& suggester) {
  return std::make_unique<SuggestionService>(registry, host, suggester);
}

}  // namespace brett::daemon
