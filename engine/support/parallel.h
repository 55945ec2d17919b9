// Spreads work that needs no scheduler, such as training, over threads.
#pragma once

#include <atomic>
#include <functional>
#include <thread>
#include <vector>

namespace brett {

// Calls `work` with each number below `thread_count`, each on its own thread, and waits for all.
inline void RunOnThreads(int thread_count, const std::function<void(int)>& work) {
  std::vector<std::jthread> threads;
  for (int index = 1; index < thread_count; ++index) threads.emplace_back(work, index);
  work(0);
}

// Calls `work` with each number below `count`, on whichever thread is free.
inline void ForEachOnThreads(size_t count, int thread_count,
                             const std::function<void(size_t)>& work) {
  std::atomic<size_t> next = 0;
  RunOnThreads(thread_count, [&](int /*thread*/) {
    for (size_t i = next++; i < count; i = next++) work(i);
  });
}

}  // namespace brett
