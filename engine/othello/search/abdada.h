// What the threads of a parallel search share besides the table.
//
// The method is ABDADA. Every thread searches the same tree, but turns to the move with the fewest
// threads in it, and by the time it comes back to the others the table holds their results. No
// thread ever waits for another, so a helper may join late, or lose its CPU, at any moment.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <optional>

#include "base/mutex.h"
#include "engine/othello/search/line.h"
#include "engine/othello/search/table.h"

namespace brett::othello {

class Abdada {
 public:
  // The tree that the leader is searching.
  struct Task {
    Board board;
    int depth;
    Score alpha;
    Score beta;
    Confidence confidence;
    uint64_t number = 0;
  };

  struct Answer {
    Score score;
    Line line;
  };
  static constexpr uint64_t kNoTask = 0;

  void Publish(Task task) {
    const Lock lock(mutex_);
    task_ = task;
    answer_.reset();
    task_.number = task_number_ = ++task_count_;
  }
  // The number of the task that still needs work, or kNoTask.
  uint64_t OpenTask() const { return task_number_.load(kRelaxed); }
  std::optional<Task> TaskAfter(uint64_t task_number) {
    if (OpenTask() <= task_number) return std::nullopt;
    const Lock lock(mutex_);
    return task_;
  }

  // Whoever finishes first ends the task. The leader may be deep in a move that no longer matters.
  void HandIn(uint64_t task_number, const Answer& answer) {
    const Lock lock(mutex_);
    if (task_number != OpenTask()) return;
    answer_ = answer;
    task_number_ = kNoTask;
  }
  std::optional<Answer> HandedIn() {
    const Lock lock(mutex_);
    return answer_;
  }

  // How many threads are in a node. Only the order of moves rests on it, so it does no harm that
  // some nodes share a counter.
  void Enter(Table::Key key) { CounterFor(key).fetch_add(1, kRelaxed); }
  void Leave(Table::Key key) { CounterFor(key).fetch_sub(1, kRelaxed); }
  int CrowdIn(Table::Key key) { return CounterFor(key).load(kRelaxed); }

  // Helpers hand in their nodes, and the leader adds them to its own.
  void AddNodes(int64_t count) { node_count_.fetch_add(count, kRelaxed); }
  int64_t TakeNodes() { return node_count_.exchange(0, kRelaxed); }

 private:
  static constexpr auto kRelaxed = std::memory_order_relaxed;

  std::atomic<int>& CounterFor(Table::Key key) { return crowds_[key.check % crowds_.size()]; }

  Mutex mutex_;
  Task task_ ABSL_GUARDED_BY(mutex_){};
  uint64_t task_count_ ABSL_GUARDED_BY(mutex_) = 0;
  std::optional<Answer> answer_ ABSL_GUARDED_BY(mutex_);
  alignas(64) std::atomic<uint64_t> task_number_ = kNoTask;
  alignas(64) std::atomic<int64_t> node_count_ = 0;
  alignas(64) std::array<std::atomic<int>, 32768> crowds_{};
};

}  // namespace brett::othello
