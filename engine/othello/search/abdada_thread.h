// One thread's part in a parallel search: the large nodes that it has open, and when to leave them.
#pragma once

#include <array>

#include "engine/othello/search/tree_search.h"

namespace brett::othello {

class AbdadaThread {
 public:
  explicit AbdadaThread(SearchContext& context) : context_(context), shared_(context.abdada) {}

  // Whether a node is large enough to repay being shared.
  bool Shares(int depth, bool solving) const {
    return shared_ != nullptr && depth >= (solving ? 13 : 5);
  }
  int CrowdIn(Table::Key key) const { return shared_->CrowdIn(key); }

  void Open(Table::Key key, Draft draft, Score alpha) {
    shared_->Enter(key);
    open_[open_count_++] = {key, draft, alpha};
  }

  // Ends the latest Open. If the search stopped because another thread settled that node, lets it
  // go on, and returns the other's result.
  Table::Entry Close() {
    shared_->Leave(open_[--open_count_].key);
    if (settled_index_ != open_count_) return {};
    settled_index_ = kNone;
    context_.stopped = false;
    return settlement_;
  }

  // Stops the search if its task is over, or as far back as a node that the table now settles.
  void Poll() {
    if (shared_ == nullptr || context_.stopped) return;
    if (context_.node_count >= next_handover_) HandOverNodes();
    const uint64_t task = shared_->OpenTask();
    if (context_.task_number == 0 ? task == Abdada::kNoTask : task != context_.task_number) {
      context_.stopped = true;
      return;
    }
    if (context_.node_count < next_look_) return;
    next_look_ = context_.node_count + kNodesPerLook;
    for (int index = 0; index < open_count_; ++index) {
      const OpenNode& node = open_[index];
      const Table::Entry known = context_.table.Find(node.key);
      if (!known.Settles(node.draft, node.alpha)) continue;
      settled_index_ = index;
      settlement_ = known;
      context_.stopped = true;
      return;
    }
  }

 private:
  static constexpr int kNone = -1;
  static constexpr int kNodesPerLook = 256;
  static constexpr int kNodesPerHandover = 16384;

  struct OpenNode {
    Table::Key key;
    Draft draft;
    Score alpha;
  };

  void HandOverNodes() {
    if (context_.task_number == 0) {
      context_.node_count += shared_->TakeNodes();
    } else {
      shared_->AddNodes(context_.node_count - context_.handed_node_count);
      context_.handed_node_count = context_.node_count;
    }
    next_handover_ = context_.node_count + kNodesPerHandover;
  }

  SearchContext& context_;
  Abdada* const shared_;
  std::array<OpenNode, kSquareCount> open_;  // Each is shallower than the one before.
  int open_count_ = 0;
  int settled_index_ = kNone;
  Table::Entry settlement_;
  int64_t next_look_ = 0;
  int64_t next_handover_ = context_.node_count + kNodesPerHandover;
};

}  // namespace brett::othello
