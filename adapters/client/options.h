// What the user chooses for any client command.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <thread>
#include <vector>

namespace brett::client {

// How a daemon in this process is set up.
struct HostOptions {
  int thread_count = 0;  // 0 for one on each CPU.
  int hash_megabytes = 32;
  std::vector<std::string> weights_files;
};

inline int SlotCount(const HostOptions& options) {
  if (options.thread_count > 0) return options.thread_count;
  return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

// How hard to search. With nothing set, the daemon's default holds.
struct SearchOptions {
  std::string level;
  int depth = 0;
  int64_t node_count = 0;
  std::optional<double> seconds;
  std::optional<int64_t> seed;
  bool no_book = false;
  int thread_count = 1;
};

struct ClientOptions {
  std::string server;  // Empty to run a daemon in this process.
  HostOptions host;
  std::string rules = "othello";
  SearchOptions search;
};

}  // namespace brett::client
