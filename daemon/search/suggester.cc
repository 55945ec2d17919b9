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

}  // namespace

bool IsQuick(const GameInfo& game, const Limits& limits) {
  return !limits.level.empty() || (limits.depth && *limits.depth <= game.quick_depth) ||
         (limits.node_count && *limits.node_count <= 500'000) ||
         (limits.time && *limits.time <= milliseconds(100));
}

Suggester::Suggester(int slot_count, size_t table_bytes, Observer& observer)
    : slot_count_(slot_count),
      observer_(observer),
      large_(slot_count, kIdleLargeTables, table_bytes),
      small_(slot_count * (kLongSearchesPerSlot + kQuickSearchesPerSlot + kSeatSearchesPerSlot),
             kIdleSmallTables, table_bytes / kSmallTablesInALargeOne),
      scheduler_(
          {slot_count, slot_count * kLongSearchesPerSlot, slot_count * kQuickSearchesPerSlot}) {}

absl::StatusOr<std::shared_ptr<Scheduler::Ticket>> Suggester::Start(SuggestionTask task) {
  BRETT_RETURN_IF_ERROR(CheckLevel(task.game->type().Info(), task.request.limits.level));
  BRETT_RETURN_IF_ERROR(task.game->CheckUnfinished());
  struct Work {
    SuggestionTask task;
    Suggestion result;
  };
  Scheduler::Job job =
      JobFor(task.requester, IsQuick(task.game->type().Info(), task.request.limits),
             StopTimeFor(task.deadline));
  const auto work = std::make_shared<Work>(Work{std::move(task), {}});
  job.run = [this, work](Scheduler::Ticket& ticket) { work->result = Search(work->task, ticket); };
  job.finish = [this, work] {
    observer_.OnSearch(work->result.analysis.node_count, work->result.cpu_time);
    work->task.on_final(work->result);
  };
  return scheduler_.Submit(std::move(job));
}

Suggestion Suggester::Search(const SuggestionTask& task, Scheduler::Ticket& ticket) {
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
  Analysis analysis;
  WithSearcher(task.game->rules(), context,
               !IsRepeatable(task) && !FitsSmallTable(task.game->type().Info(), limits),
               [&](Searcher& searcher) {
                 analysis = searcher.Search(task.game->state(), task.request, control);
               });
  return with_times(std::move(analysis), control);
}

absl::StatusOr<std::shared_ptr<Scheduler::Ticket>> Suggester::StartReview(ReviewTask task) {
  const auto review = std::make_shared<ReviewTask>(std::move(task));
  const auto summary = std::make_shared<ReviewSummary>();
  Scheduler::Job job = JobFor(review->requester, /*is_quick=*/false, review->deadline);
  job.run = [this, review, summary](Scheduler::Ticket& ticket) {
    TaskControl control(scheduler_, ticket, nullptr);
    WithSearcher(review->game->rules(), "", /*wants_large=*/true, [&](Searcher& searcher) {
      *summary = Review(*review->game, review->actions, review->request, searcher, control,
                        review->on_action);
    });
    observer_.OnSearch(summary->node_count, control.CpuTime());
  };
  job.finish = [review, summary] { review->on_end(*summary); };
  return scheduler_.Submit(std::move(job));
}

void Suggester::WithSearcher(const Rules& rules, const std::string& context, bool wants_large,
                             const std::function<void(Searcher&)>& use) {
  SearcherPool* pool = wants_large ? &large_ : &small_;
  std::optional<SearcherPool::Lease> lease;
  // This ends at the second try: there is a small table for every admitted search.
  while (!(lease = pool->Borrow(rules, context))) pool = &small_;
  use(*lease->searcher);
  pool->Return(*std::move(lease));
}

}  // namespace brett::daemon
