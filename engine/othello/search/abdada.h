// What the threads of a parallel search share besides the table.
//
// The method is ABDADA. Every thread searches the same tree, but puts off a move that another is
// busy with, and by the time it comes back the table holds the result. No thread ever waits for
// another, so a helper may join late, or lose its CPU, at any moment.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <optional>

#include "base/mutex.h"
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

  void Publish(Task task) {
    const Lock lock(mutex_);
    task_ = task;
    task_.number = ++task_number_;
  }
  bool IsCurrent(uint64_t task_number) const { return task_number_.load(kRelaxed) == task_number; }
  std::optional<Task> TaskAfter(uint64_t task_number) {
    if (IsCurrent(task_number)) return std::nullopt;
    const Lock lock(mutex_);
    return task_;
  }

  // Only the order of moves rests on these marks, so a lost or stale one does no harm.
  void MarkBusy(Table::Key key) { MarkFor(key).store(key.check, kRelaxed); }
  void MarkFree(Table::Key key) { MarkFor(key).store(0, kRelaxed); }
  bool IsBusy(Table::Key key) { return MarkFor(key).load(kRelaxed) == key.check; }

  // Helpers hand in their nodes, and the leader adds them to its own.
  void AddNodes(int64_t count) { node_count_.fetch_add(count, kRelaxed); }
  int64_t TakeNodes() { return node_count_.exchange(0, kRelaxed); }

 private:
  static constexpr auto kRelaxed = std::memory_order_relaxed;

  std::atomic<uint64_t>& MarkFor(Table::Key key) { return marks_[key.check % marks_.size()]; }

  Mutex mutex_;
  Task task_ ABSL_GUARDED_BY(mutex_){};
  alignas(64) std::atomic<uint64_t> task_number_ = 0;
  alignas(64) std::atomic<int64_t> node_count_ = 0;
  alignas(64) std::array<std::atomic<uint64_t>, 16384> marks_{};
};

}  // namespace brett::othello
