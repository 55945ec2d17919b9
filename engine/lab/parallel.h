#pragma once

#include <functional>
#include <thread>
#include <vector>

namespace brett::lab {

// Calls `work` with each number below `thread_count`, each on its own thread, and waits for all.
inline void RunOnThreads(int thread_count, const std::function<void(int)>& work) {
  std::vector<std::jthread> threads;
  for (int index = 1; index < thread_count; ++index) threads.emplace_back(work, index);
  work(0);
}

}  // namespace brett::lab
