// The helper threads of one search.
#pragma once

#include <memory>

#include "engine/core/search.h"
#include "engine/othello/search/tree_search.h"

namespace brett::othello {

class HelperThreads {
 public:
  HelperThreads(const CpuPath& path, SearchContext& leader, SearchControl& control,
                int helper_count)
      : path_(path), leader_(leader), control_(control), helper_count_(helper_count) {}
  ~HelperThreads() { Stop(); }
  HelperThreads(const HelperThreads&) = delete;
  HelperThreads& operator=(const HelperThreads&) = delete;

  // Has the helpers join in the tree that the leader is about to search. They start only once the
  // search has grown large enough to repay that.
  void Share(const Abdada::Task& task);

  // Waits for the helpers to stop, and adds their last nodes to the leader's.
  void Stop();

 private:
  void Help(SearchControl& control) const;

  const CpuPath& path_;
  SearchContext& leader_;
  SearchControl& control_;
  const int helper_count_;
  std::unique_ptr<Abdada> shared_;
  std::unique_ptr<Helpers> helpers_;
};

}  // namespace brett::othello
