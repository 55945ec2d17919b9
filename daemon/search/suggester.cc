#include "daemon/search/suggester.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "base/status.h"
#include "daemon/search/task_control.h"

namespace brett::daemon {
namespace {

using std::chrono::milliseconds;

// So that memory follows the searches under way, not the number of CPUs or of past callers.
constexpr int kIdleLargeTables = 2;
constexpr int kIdleSmallTables = 32;
constexpr int kSmallTablesInALargeOne = 16;

// Early enough for the answer to travel back.
TimePoint StopTimeFor(TimePoint deadline) {
  if (deadline == TimePoint::max()) return deadline;
  const Duration left = deadline - SteadyClock::now();
  return deadline - std::clamp<Duration>(left / 4, milliseconds(5), milliseconds(100));
}

// Whether the answer must not depend on anything but the request.
bool IsRepeatable(const SuggestionTask& task) {
  const Limits& limits = task.request.limits;
  return task.is_seeded && !limits.time && !limits.clock && limits.thread_count == 1;
}

// Whether a small table will do as well as a large one.
bool FitsSmallTable(const GameInfo& game, const Limits& limits) {
  return !limits.level.empty() || (limits.depth && *limits.depth <= game.small_table_depth) ||
         (limits.node_count && *limits.node_count <= 500'000) ||
         (limits.time && *limits.time <= milliseconds(20));
}

// All but what the job is to do.
Scheduler::Job JobFor(const Requester& requester, bool is_quick, TimePoint deadline) {
  using enum Scheduler::Lane;
  if (const double seconds = requester.quota.search_seconds; seconds > 0) {
    const auto allowed =
        std::chrono::duration_cast<Duration>(std::chrono::duration<double>(seconds));
    deadline = std::min(deadline, SteadyClock::now() + allowed);
  }
  return {.deadline = deadline,
          .lane = requester.is_seat ? kSeat : (is_quick ? kQuick : kLong),
          .caller = requester.name,
          .caller_limit = requester.quota.search_count,
          .unread_for = requester.unread_for};
}

int PlaceCount(int wanted, int64_t thread_count) {
  return static_cast<int>(std::clamp<int64_t>(thread_count, 2, wanted));
}

class TicketPace final : public Pace {
 public:
  explicit TicketPace(Scheduler::Ticket& ticket) : ticket_(ticket) {}

  absl::Status Check() override {
    const std::optional<StopReason> reason = ticket_.Checkpoint(TimePoint::max());
    if (!reason) return absl::OkStatus();
    if (reason == StopReason::kShutdown) return Stopping();
    if (reason == StopReason::kCancelled) return absl::CancelledError();
    return absl::DeadlineExceededError("the deadline came before the game was replayed");
  }
  void Rest() override { ticket_.Rest(); }

 private:
  Scheduler::Ticket& ticket_;
};

}  // namespace

bool IsQuick(const GameInfo& game, const Limits& limits) {
  return !limits.level.empty() || (limits.depth && *limits.depth <= game.quick_depth) ||
         (limits.node_count && *limits.node_count <= 500'000) ||
         (limits.time && *limits.time <= milliseconds(100));
}

Suggester::Suggester(int slot_count, size_t table_bytes, Observer& observer, int64_t thread_limit)
    : slot_count_(slot_count),
      seat_search_count_(PlaceCount(slot_count * kSeatSearchesPerSlot, thread_limit / 16)),
      observer_(observer),
      large_(slot_count, kIdleLargeTables, table_bytes),
      small_(slot_count * (kLongSearchesPerSlot + kQuickSearchesPerSlot + kSeatSearchesPerSlot),
             kIdleSmallTables, table_bytes / kSmallTablesInALargeOne),
      scheduler_({slot_count, PlaceCount(slot_count * kLongSearchesPerSlot, thread_limit / 8),
                  PlaceCount(slot_count * kQuickSearchesPerSlot, thread_limit / 16)}) {}

absl::StatusOr<std::shared_ptr<Scheduler::Ticket>> Suggester::Start(SuggestionTask task) {
  BRETT_RETURN_IF_ERROR(CheckLevel(task.game->type().Info(), task.request.limits.level));
  BRETT_RETURN_IF_ERROR(task.game->CheckUnfinished());
  struct Work {
    SuggestionTask task;
    absl::StatusOr<Suggestion> result = absl::UnknownError("it has not run");
  };
  Scheduler::Job job =
      JobFor(task.requester, IsQuick(task.game->type().Info(), task.request.limits),
             StopTimeFor(task.deadline));
  const auto work = std::make_shared<Work>(Work{std::move(task)});
  job.run = [this, work](Scheduler::Ticket& ticket) { work->result = Search(work->task, ticket); };
  job.finish = [this, work] {
    if (!work->result.ok()) return work->task.on_failure(work->result.status());
    observer_.OnSearch(work->result->analysis.node_count, work->result->cpu_time);
    work->task.on_final(*work->result);
  };
  return scheduler_.Submit(std::move(job));
}

absl::StatusOr<Suggestion> Suggester::Search(const SuggestionTask& task,
                                             Scheduler::Ticket& ticket) {
  const auto with_times = [&](Analysis analysis, const TaskControl& timed) {
    return Suggestion{std::move(analysis), SteadyClock::now() - task.request.start,
                      timed.CpuTime()};
  };
  const auto report = [&](const Analysis& interim, const TaskControl& timed) {
    task.on_interim(with_times(interim, timed));
  };
  TaskControl control(scheduler_, ticket,
                      task.on_interim ? TaskControl::OnInterim(report) : nullptr);
  const Limits& limits = task.request.limits;
  std::string context;
  if (!task.context_id.empty() && !IsRepeatable(task)) {
    context = absl::StrCat(task.requester.name, task.requester.is_seat ? "\nseat\n" : "\ncall\n",
                           limits.level, "\n", task.context_id);
  }

  // A repeatable search cannot take a large table, since whether one is free depends on others.
  const bool wants_large = !IsRepeatable(task) && !FitsSmallTable(task.game->type().Info(), limits);
  Analysis analysis;
  const auto search = [&](Searcher& searcher) {
    analysis = searcher.Search(task.game->state(), task.request, control);
  };
  BRETT_RETURN_IF_ERROR(WithSearcher(task.game->rules(), context, wants_large, search));
  return with_times(std::move(analysis), control);
}

absl::StatusOr<std::shared_ptr<Scheduler::Ticket>> Suggester::StartReview(ReviewTask task) {
  const auto review = std::make_shared<ReviewTask>(std::move(task));
  const auto summary = std::make_shared<absl::StatusOr<ReviewSummary>>();
  Scheduler::Job job = JobFor(review->requester, /*is_quick=*/false, review->deadline);
  job.run = [this, review, summary](Scheduler::Ticket& ticket) {
    TaskControl control(scheduler_, ticket, nullptr);
    const absl::Status status =
        WithSearcher(review->game->rules(), "", /*wants_large=*/true, [&](Searcher& searcher) {
          *summary = Review(*review->game, review->actions, review->request, searcher, control,
                            review->on_action);
          observer_.OnSearch((*summary)->node_count, control.CpuTime());
        });
    if (!status.ok()) *summary = status;
  };
  job.finish = [review, summary] {
    summary->ok() ? review->on_end(**summary) : review->on_failure(summary->status());
  };
  return scheduler_.Submit(std::move(job));
}

absl::StatusOr<std::shared_ptr<Scheduler::Ticket>> Suggester::StartReplay(ReplayTask task) {
  const auto status = std::make_shared<absl::Status>();
  const auto run = [status, work = std::move(task.work)](Scheduler::Ticket& ticket) {
    TicketPace pace(ticket);
    *status = pace.Check();
    if (status->ok()) *status = work(pace);
  };
  return scheduler_.Submit(
      {.run = run,
       .finish = [status, on_end = std::move(task.on_end)] { on_end(*status); },
       .deadline = task.deadline,
       .lane = task.needs_store ? Scheduler::Lane::kStoreReplay : Scheduler::Lane::kReplay,
       .caller = std::move(task.requester)});
}

absl::Status Suggester::WithSearcher(const Rules& rules, const std::string& context,
                                     bool wants_large, const std::function<void(Searcher&)>& use) {
  for (SearcherPool* pool : {wants_large ? &large_ : &small_, &small_}) {
    std::optional<SearcherPool::Lease> lease = pool->Borrow(rules, context);
    if (!lease) continue;
    use(*lease->searcher);
    pool->Return(*std::move(lease));
    return absl::OkStatus();
  }
  // The pool has a small table for every admitted search, so it is the system that has none.
  return WithDetail(absl::ResourceExhaustedError("the system has no memory for a search's table"),
                    {.reason = "OUT_OF_MEMORY"});
}

}  // namespace brett::daemon
