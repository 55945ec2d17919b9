#include "engine/othello/search/crew.h"

#include <thread>

namespace brett::othello {

void Crew::CallTo(const Team::Task& task) {
  constexpr int64_t kLeastNodes = 10'000;
  if (helper_count_ == 0 || leader_.node_count < kLeastNodes) return;
  if (team_ == nullptr) {
    team_ = std::make_unique<Team>();
    leader_.team = team_.get();
    helpers_ =
        control_.StartHelpers(helper_count_, [this](SearchControl& control) { Help(control); });
  }
  team_->Publish(task);
}

void Crew::Dismiss() {
  helpers_.reset();
  if (team_ != nullptr) leader_.node_count += team_->TakeNodes();
}

void Crew::Help(SearchControl& control) const {
  Budget budget({}, {}, kNodesPerCheck, control);
  SearchContext context = {.weights = leader_.weights,
                           .table = leader_.table,
                           .rule = leader_.rule,
                           .budget = &budget,
                           .team = team_.get()};
  Line line;
  while (!budget.stop_reason() && !control.Checkpoint(TimePoint::max())) {
    const std::optional<Team::Task> task = team_->TaskAfter(context.task_number);
    if (!task) {
      std::this_thread::yield();  // The leader is about to finish the same tree.
      continue;
    }
    context.task_number = task->number;
    context.confidence = task->confidence;
    context.stopped = false;
    path_.search(context, task->board, task->depth, task->alpha, task->beta, line);
    team_->AddNodes(context.node_count - context.handed_node_count);
    context.handed_node_count = context.node_count;
  }
}

}  // namespace brett::othello
