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

  // As CpuPath::search for the leader, with the helpers joining in. They start only once the search
  // has grown large enough to repay that.
  Score Search(Board board, int depth, Score alpha, Score beta, Line& line);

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
