#pragma once

#include <unistd.h>

#include <iostream>
#include <string>

namespace brett {

// One line on standard error, if that is a terminal: written over each time, and wiped at the end.
class ProgressLine {
 public:
  ~ProgressLine() { Show(""); }

  void Show(const std::string& text) const {
    if (is_terminal_) std::cerr << "\r\033[K" + text << std::flush;
  }

 private:
  const bool is_terminal_ = isatty(STDERR_FILENO) == 1;
};

}  // namespace brett
