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
bool IsBrief(const Limits& limits) {
  return !limits.level.empty() || (limits.depth && *limits.depth <= 8) ||
         (limits.node_count && *limits.node_count <= 500'000) ||
         (limits.time && *limits.time <= milliseconds(20));
}

}  // namespace

Suggester::Suggester(int slot_count, size_t table_bytes)
    : large_(slot_count, kIdleLargeTables, table_bytes),
      small_(slot_count * kSearchesPerSlot, kIdleSmallTables, table_bytes / kSearchesPerSlot),
      scheduler_(slot_count, slot_count * kSearchesPerSlot) {}

absl::StatusOr<std::shared_ptr<Scheduler::Ticket>> Suggester::Start(SuggestionTask task) {
  BRETT_RETURN_IF_ERROR(CheckLevel(task.game->type().Info(), task.request.limits.level));
  BRETT_RETURN_IF_ERROR(task.game->CheckUnfinished());
  struct Work {
    SuggestionTask task;
    Suggestion result;
  };
  const auto work = std::make_shared<Work>(Work{std::move(task), {}});
  return scheduler_.Submit(
      {.run = [this,
               work](Scheduler::Ticket& ticket) { work->result = Search(work->task, ticket); },
       .finish = [work] { work->task.on_final(work->result); },
       .deadline = StopTimeFor(work->task.deadline)});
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
    context = absl::StrCat(task.caller, "\n", limits.level, "\n", task.context_id);
  }

  // A repeatable search cannot take a large table, since whether one is free depends on others.
  Analysis analysis;
  WithSearcher(task.game->rules(), context, !IsRepeatable(task) && !IsBrief(limits),
               [&](Searcher& searcher) {
                 analysis = searcher.Search(task.game->state(), task.request, control);
               });
  return with_times(std::move(analysis), control);
}

absl::StatusOr<std::shared_ptr<Scheduler::Ticket>> Suggester::StartReview(ReviewTask task) {
  const auto review = std::make_shared<ReviewTask>(std::move(task));
  const auto summary = std::make_shared<ReviewSummary>();
  const auto run = [this, review, summary](Scheduler::Ticket& ticket) {
    TaskControl control(scheduler_, ticket, nullptr);
    WithSearcher(review->game->rules(), "", /*wants_large=*/true, [&](Searcher& searcher) {
      *summary = Review(*review->game, review->actions, review->request, searcher, control,
                        review->on_action);
    });
  };
  return scheduler_.Submit({.run = run,
                            .finish = [review, summary] { review->on_end(*summary); },
                            .deadline = review->deadline});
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
