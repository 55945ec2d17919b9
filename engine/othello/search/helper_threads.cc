#include "engine/othello/search/helper_threads.h"

#include <thread>

namespace brett::othello {

Score HelperThreads::Search(Board board, int depth, Score alpha, Score beta, Line& line) {
  constexpr int64_t kLeastNodes = 10'000;
  if (shared_ == nullptr && helper_count_ > 0 && leader_.node_count >= kLeastNodes) {
    shared_ = std::make_unique<Abdada>();
    leader_.abdada = shared_.get();
    helpers_ =
        control_.StartHelpers(helper_count_, [this](SearchControl& control) { Help(control); });
  }
  if (shared_ != nullptr) shared_->Publish({board, depth, alpha, beta, leader_.confidence});
  const Score score = path_.search(leader_, board, depth, alpha, beta, line);
  if (shared_ == nullptr || !leader_.stopped) return score;
  const std::optional<Abdada::Answer> answer = shared_->HandedIn();
  if (!answer) return score;
  leader_.stopped = false;
  line = answer->line;
  return answer->score;
}

void HelperThreads::Stop() {
  helpers_.reset();
  if (shared_ != nullptr) leader_.node_count += shared_->TakeNodes();
}

void HelperThreads::Help(SearchControl& control) const {
  Budget budget({}, {}, kNodesPerCheck, control);
  SearchContext context = {.weights = leader_.weights,
                           .table = leader_.table,
                           .rule = leader_.rule,
                           .budget = &budget,
                           .abdada = shared_.get()};
  Line line;
  while (!budget.stop_reason() && !control.Checkpoint(TimePoint::max())) {
    const std::optional<Abdada::Task> task = shared_->TaskAfter(context.task_number);
    if (!task) {
      std::this_thread::yield();  // The leader is about to publish the next tree.
      continue;
    }
    context.task_number = task->number;
    context.confidence = task->confidence;
    context.stopped = false;
    const Score score =
        path_.search(context, task->board, task->depth, task->alpha, task->beta, line);
    if (!context.stopped) shared_->HandIn(task->number, {score, line});
    shared_->AddNodes(context.node_count - context.handed_node_count);
    context.handed_node_count = context.node_count;
  }
}

}  // namespace brett::othello
