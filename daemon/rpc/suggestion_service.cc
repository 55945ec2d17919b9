#include "base/status.h"
#include "base/system_random.h"
#include "brett/v1/suggestion_service.grpc.pb.h"
#include "daemon/rpc/convert.h"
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
    if (ticket.ok()) {
      stream->OnClose([search = *ticket] { search->Cancel(); });
    } else {
      stream->End(ToGrpc(ticket.status()));
    }
    return stream.get();
  }

 private:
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
