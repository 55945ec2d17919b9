// Runs searches for callers: each with a thread, a share of the CPU slots, and a table.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "daemon/caller.h"
#include "daemon/observer.h"
#include "daemon/pace.h"
#include "daemon/search/scheduler.h"
#include "daemon/search/searcher_pool.h"
#include "engine/core/playthrough.h"
#include "engine/core/review.h"

namespace brett::daemon {

// For a request that gives no limit.
inline constexpr Duration kDefaultSearchTime = std::chrono::seconds(1);

struct Suggestion {
  Analysis analysis;
  Duration elapsed;
  Duration cpu_time;
};

// Whom a search is for.
struct Requester {
  std::string name;  // Those of one name share their time, their places and their contexts.
  bool is_seat = false;
  Quota quota;
  std::function<Duration()> unread_for;  // For a stream; see Scheduler::Job.
};

// Whether a search with these limits takes only a moment, whatever the position.
bool IsQuick(const GameInfo& game, const Limits& limits);

struct SuggestionTask {
  std::shared_ptr<const Playthrough> game;
  SearchRequest request;
  bool is_seeded = false;
  std::string context_id;
  Requester requester;
  TimePoint deadline = TimePoint::max();  // By when the caller must have the answer.

  // These run on the search's thread, and must not block. `on_interim` is optional.
  std::function<void(const Suggestion&)> on_interim;
  std::function<void(const Suggestion&)> on_final;
  std::function<void(const absl::Status&)> on_failure;  // In place of `on_final`.
};

struct ReviewTask {
  std::shared_ptr<Playthrough> game;  // At its start. The review plays the actions on it.
  std::vector<std::string> actions;
  SearchRequest request;
  Requester requester;
  TimePoint deadline = TimePoint::max();

  // These run on the review's thread, and must not block.
  std::function<void(const ActionReview&)> on_action;
  std::function<void(const ReviewSummary&)> on_end;
  std::function<void(const absl::Status&)> on_failure;  // In place of `on_end`.
};

// Long work that is no search, such as replaying a long game.
struct ReplayTask {
  std::string requester;
  TimePoint deadline = TimePoint::max();
  // Both run on the task's thread.
  std::function<absl::Status(Pace&)> work;
  std::function<void(const absl::Status&)> on_end;
  bool needs_store = false;
};

// Thread-safe.
class Suggester {
 public:
  static constexpr int kLongSearchesPerSlot = 16;
  static constexpr int kQuickSearchesPerSlot = 6;
  static constexpr int kSeatSearchesPerSlot = 8;

  // Each slot has one table of `table_bytes`, and a small table of a sixteenth of that for each of
  // its searches. So tables take less than 3 * slot_count * table_bytes.
  // Where the process may have only `thread_limit` threads, there are fewer places for searches.
  Suggester(int slot_count, size_t table_bytes, Observer& observer,
            int64_t thread_limit = INT64_MAX);

  int SlotCount() const { return slot_count_; }
  // How many searches the AI seats may have at once.
  int SeatSearchCount() const { return seat_search_count_; }
  Scheduler::Load CurrentLoad() { return scheduler_.CurrentLoad(); }

  // Unless it returns an error, calls task.on_final or task.on_failure exactly once.
  absl::StatusOr<std::shared_ptr<Scheduler::Ticket>> Start(SuggestionTask task);

  // The same, for task.on_end. A review counts as one search.
  absl::StatusOr<std::shared_ptr<Scheduler::Ticket>> StartReview(ReviewTask task);

  // The same. Its time is the requester's, like that of a search.
  absl::StatusOr<std::shared_ptr<Scheduler::Ticket>> StartReplay(ReplayTask task);

  // Ends every search with its best result so far, and refuses new ones.
  void Shutdown() { scheduler_.Shutdown(); }

 private:
  // Calls `use` with a searcher that has a large table, if one is wanted and free.
  absl::Status WithSearcher(const Rules& rules, const std::string& context, bool wants_large,
                            const std::function<void(Searcher&)>& use);
  absl::StatusOr<Suggestion> Search(const SuggestionTask& task, Scheduler::Ticket& ticket);

  const int slot_count_;
  const int seat_search_count_;
  Observer& observer_;
  SearcherPool large_;
  SearcherPool small_;
  Scheduler scheduler_;  // Last, so that its threads end before the pools go.
};

}  // namespace brett::daemon
