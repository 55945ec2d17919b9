#include "daemon/search/suggester.h"

#include <algorithm>
#include <ctime>

#include "absl/strings/str_cat.h"
#include "base/status.h"

namespace brett::daemon {
namespace {

using std::chrono::milliseconds;

// So that memory follows the searches under way, not the number of CPUs or of past callers.
constexpr int kIdleLargeTables = 2;
constexpr int kIdleSmallTables = 32;

Duration ThreadCpuTime() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) + Duration(time.tv_nsec);
}

// Early enough for the answer to travel back.
TimePoint StopTimeFor(TimePoint deadline) {
  if (deadline == TimePoint::max()) return deadline;
  const Duration left = deadline - SteadyClock::now();
  return deadline - std::clamp<Duration>(left / 4, milliseconds(5), milliseconds(100));
}

// Whether the answer must not depend on anything but the request.
bool IsRepeatable(const SuggestionTask& task) {
  return task.is_seeded && !task.request.limits.time && !task.request.limits.clock;
}

// Whether a small table will do as well as a large one.
bool IsBrief(const Limits& limits) {
  return !limits.level.empty() || (limits.depth && *limits.depth <= 8) ||
         (limits.node_count && *limits.node_count <= 500'000) ||
         (limits.time && *limits.time <= milliseconds(20));
}

class TaskControl final : public SearchControl {
 public:
  TaskControl(const SuggestionTask& task, Scheduler::Ticket& ticket)
      : task_(task), ticket_(ticket) {}

  std::optional<StopReason> Checkpoint(TimePoint wake_by) override {
    return ticket_.Checkpoint(wake_by);
  }
  bool WantsReports() const override { return task_.on_interim != nullptr; }
  void Report(const Analysis& interim) override { task_.on_interim(WithTimes(interim)); }

  Suggestion WithTimes(Analysis analysis) const {
    return {std::move(analysis), SteadyClock::now() - task_.request.start,
            ThreadCpuTime() - cpu_start_};
  }

 private:
  const SuggestionTask& task_;
  Scheduler::Ticket& ticket_;
  const Duration cpu_start_ = ThreadCpuTime();
};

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
  TaskControl control(task, ticket);
  const Limits& limits = task.request.limits;
  std::string context;
  if (!task.context_id.empty() && !IsRepeatable(task)) {
    context = absl::StrCat(task.caller, "\n", limits.level, "\n", task.context_id);
  }

  // A repeatable search cannot take a large table, since whether one is free depends on others.
  SearcherPool* pool = IsRepeatable(task) || IsBrief(limits) ? &small_ : &large_;
  std::optional<SearcherPool::Lease> lease;
  // This ends at the second try: there is a small table for every admitted search.
  while (!(lease = pool->Borrow(task.game->rules(), context))) pool = &small_;

  Analysis analysis = lease->searcher->Search(task.game->state(), task.request, control);
  pool->Return(*std::move(lease));
  return control.WithTimes(std::move(analysis));
}

}  // namespace brett::daemon
