// The commands of brett-lab that belong to one game.
#pragma once

#include <thread>

#include "flags/command_line.h"

namespace brett::lab {

void AddOthelloCommands(CommandLine& line);
void AddHattCommands(CommandLine& line);

inline void AddThreads(CLI::App& command, int& thread_count) {
  thread_count = std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
  command.add_option("--threads", thread_count, "Threads to use")->check(CLI::Range(1, 1024));
}

}  // namespace brett::lab
