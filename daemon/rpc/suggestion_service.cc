#include "base/status.h"
#include "brett/v1/suggestion_service.grpc.pb.h"
#include "daemon/rpc/convert_review.h"
#include "daemon/rpc/suggestion_batch.h"

namespace brett::daemon {
namespace {

using ReviewStream = Stream<v1::ReviewGameResponse>;

template <class Message>
std::function<Duration()> UnreadTimeOf(const std::shared_ptr<Stream<Message>>& stream) {
  return [stream] { return stream->UnreadFor(); };
}

absl::Status StatusOfReview(std::optional<StopReason> interruption) {
  if (!interruption) return absl::OkStatus();
  if (interruption == StopReason::kShutdown) return Stopping();
  if (interruption == StopReason::kCancelled)
    return absl::CancelledError("the review lay unread for too long");
  return absl::DeadlineExceededError(
      "the deadline, or the end of your search time, came before the end of the review");
}

absl::StatusOr<ReviewTask> TaskFor(const v1::ReviewGameRequest& request, const Asker& asker) {
  const v1::Limits& limits = request.limits();
  if (!limits.level().empty() || limits.has_window() || limits.has_clock()) {
    return InvalidField("limits", "a review takes no level, window or clock");
  }
  BRETT_RETURN_IF_ERROR(CheckRange("candidate_count", request.candidate_count(), kMaxCandidates));
  BRETT_RETURN_IF_ERROR(
      CheckRange("given_move_count", request.given_move_count(), kMaxHistoryLength));
  BRETT_RETURN_IF_ERROR(CheckLength("tag", request.tag(), kMaxTagBytes));
  ReviewTask task = {.requester = asker.requester, .deadline = asker.deadline};
  BRETT_ASSIGN_OR_RETURN(task.request.limits, FromProto(limits));
  task.request.given_count = request.given_move_count();
  task.request.candidate_count = std::max(request.candidate_count(), 1);
  return task;
}

Started StartReview(const Backend& backend, ReviewTask task, const Playthrough& whole,
                    const std::shared_ptr<ReviewStream>& stream, const std::string& tag) {
  BRETT_ASSIGN_OR_RETURN(Playthrough start, Playthrough::Begin(backend.registry, whole.position()));
  task.game = std::make_shared<Playthrough>(std::move(start));
  task.actions = whole.position().moves;
  task.requester.unread_for = UnreadTimeOf(stream);
  if (!HasLimit(task.request.limits)) task.request.limits.depth = whole.type().Info().review_depth;

  task.on_action = [stream, tag, game = task.game](const ActionReview& review) {
    v1::ReviewGameResponse response;
    response.set_tag(tag);
    ToProto(review, game->rules(), *response.mutable_move());
    stream->Send(std::move(response));
  };
  task.on_end = [stream, tag, game = task.game](const ReviewSummary& summary) {
    if (!summary.interruption) {
      v1::ReviewGameResponse response;
      response.set_tag(tag);
      ToProto(summary, *game, *response.mutable_summary());
      stream->Send(std::move(response));
    }
    stream->End(StatusOfReview(summary.interruption));
  };
  return backend.suggester.StartReview(std::move(task));
}

// Callback methods, so that no gRPC thread waits for a search.
class SuggestionService final : public v1::SuggestionService::CallbackService {
 public:
  explicit SuggestionService(const Backend& backend) : backend_(backend) {}

  grpc::ServerUnaryReactor* SuggestMove(grpc::CallbackServerContext* context,
                                        const v1::SuggestMoveRequest* request,
                                        v1::SuggestMoveResponse* response) override {
    const auto call = Open<Unary<v1::SuggestMoveResponse>>(backend_, context, __func__, response);
    Search(call, *context, *request,
           [this, call, tag = request->tag()](SuggestionTask task, Playthrough game) {
             return StartSearch(backend_, std::move(task), std::move(game),
                                /*wants_interims=*/false,
                                [call, tag](v1::SuggestMoveResponse result) {
                                  result.set_tag(tag);
                                  call->Answer(std::move(result));
                                });
           });
    return call.get();
  }

  grpc::ServerWriteReactor<v1::BatchSuggestMovesResponse>* BatchSuggestMoves(
      grpc::CallbackServerContext* context, const v1::BatchSuggestMovesRequest* request) override {
    const auto stream = Open<BatchStream>(backend_, context, __func__, SIZE_MAX);
    const absl::Status started = batches_.Start(stream, *request, {*context, stream->caller()});
    if (!started.ok()) stream->End(started);
    return stream.get();
  }

  grpc::ServerWriteReactor<v1::SuggestMoveResponse>* AnalyzePosition(
      grpc::CallbackServerContext* context, const v1::AnalyzePositionRequest* request) override {
    const auto stream =
        Open<Stream<v1::SuggestMoveResponse>>(backend_, context, __func__, kStreamQueueLength);
    const auto send = [stream, tag = request->tag()](v1::SuggestMoveResponse result) {
      result.set_tag(tag);
      const bool is_final = result.final();
      stream->Send(std::move(result));
      if (is_final) stream->End(absl::OkStatus());
    };
    Search(stream, *context, *request, [this, stream, send](SuggestionTask task, Playthrough game) {
      task.requester.unread_for = UnreadTimeOf(stream);
      return StartSearch(backend_, std::move(task), std::move(game), /*wants_interims=*/true, send);
    });
    return stream.get();
  }

  grpc::ServerWriteReactor<v1::ReviewGameResponse>* ReviewGame(
      grpc::CallbackServerContext* context, const v1::ReviewGameRequest* request) override {
    // It drops nothing, and yet stays short, since a review waits for its reader.
    const auto stream = Open<ReviewStream>(backend_, context, __func__, SIZE_MAX);
    Search(stream, *context, *request,
           [this, stream, tag = request->tag()](ReviewTask task, const Playthrough& game) {
             return StartReview(backend_, std::move(task), game, stream, tag);
           });
    return stream.get();
  }

 private:
  template <class Request, class Start>
  void Search(const std::shared_ptr<OpenCall>& call, const grpc::ServerContextBase& context,
              const Request& request, Start start) {
    if (!call->admission().ok()) return;
    const Asker asker(context, call->caller());
    Launch(backend_, call, asker).Run(request, TaskFor(request, asker), start);
  }

  const Backend backend_;
  SuggestionBatches batches_{backend_};
};

}  // namespace

std::unique_ptr<grpc::Service> NewSuggestionService(const Backend& backend) {
  return std::make_unique<SuggestionService>(backend);
}

}  // namespace brett::daemon
