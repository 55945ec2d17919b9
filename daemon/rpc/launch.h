// From a request for a search to the search itself, by way of the store or a replay if need be.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "base/system_random.h"
#include "daemon/rpc/call.h"
#include "daemon/rpc/convert_search.h"

namespace brett::daemon {

inline constexpr int kMaxCandidates = 1024;
inline constexpr size_t kMaxContextIdBytes = 128;
inline constexpr size_t kMaxTagBytes = 128;

using Started = absl::StatusOr<std::shared_ptr<Scheduler::Ticket>>;

// Who asks for a search. Unlike the call's context, it may outlive the call.
struct Asker {
  Asker(const grpc::ServerContextBase& context, const Caller& caller)
      : owner(caller.owner),
        peer(context.peer()),
        requester(RequesterOf(context, caller)),
        deadline(DeadlineOf(context)) {}

  std::string owner;
  std::string peer;
  Requester requester;
  TimePoint deadline;
};

template <class Request>
absl::StatusOr<SuggestionTask> TaskFor(const Request& request, const Asker& asker) {
  SuggestionTask task = {.is_seeded = request.has_seed(),
                         .context_id = request.context_id(),
                         .requester = asker.requester,
                         .deadline = asker.deadline};
  BRETT_RETURN_IF_ERROR(CheckRange("candidate_count", request.candidate_count(), kMaxCandidates));
  BRETT_RETURN_IF_ERROR(CheckLength("context_id", task.context_id, kMaxContextIdBytes));
  BRETT_RETURN_IF_ERROR(CheckLength("tag", request.tag(), kMaxTagBytes));
  if (!task.context_id.empty()) task.context_id = absl::StrCat(asker.peer, "\n", task.context_id);
  BRETT_ASSIGN_OR_RETURN(task.request.limits, FromProto(request.limits()));
  if (!HasLimit(task.request.limits)) task.request.limits.time = kDefaultSearchTime;
  task.request.candidate_count = std::max(request.candidate_count(), 1);
  task.request.seed = request.has_seed() ? request.seed() : SystemRandom();
  return task;
}

Started StartSearch(const Backend& backend, SuggestionTask task, Playthrough game,
                    bool wants_interims, const std::function<void(v1::SuggestMoveResponse)>& send);

// One search on its way. The end of its errand stops it, and its failure ends the errand.
// The backend must outlive the errand.
class Launch {
 public:
  Launch(const Backend& backend, std::shared_ptr<Errand> errand, const Asker& asker)
      : backend_(backend),
        errand_(std::move(errand)),
        owner_(asker.owner),
        replay_{asker.requester.name, asker.deadline} {}

  // Finds the request's game, and has `start(task, game)` begin the search.
  template <class Request, class Task, class Start>
  void Run(const Request& request, absl::StatusOr<Task> task, Start start) {
    if (!task.ok()) return errand_->End(task.status());
    task->on_failure = [errand = errand_](const absl::Status& why) { errand->End(why); };
    begin_ = [start, own = *std::move(task)](Playthrough game) mutable {
      return start(std::move(own), std::move(game));
    };
    if (!request.has_game_name()) return FromPosition(request.position());
    FromStore(request.game_name(),
              std::is_same_v<Task, ReviewTask> ? History::kWhole : History::kRecent);
  }

 private:
  void FromPosition(const v1::Position& position) const;
  void FromStore(const std::string& name, History history) const;
  void ReplayInTurn(Position position) const;
  void Follow(const Started& job) const;

  const Backend& backend_;
  std::shared_ptr<Errand> errand_;
  std::string owner_;
  ReplayTask replay_;
  std::function<Started(Playthrough)> begin_;
};

}  // namespace brett::daemon
