// Another program, spoken to in lines.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

namespace brett::match {

using Deadline = std::chrono::steady_clock::time_point;

Deadline SecondsFromNow(double seconds);

// Gets each line, with '>' if it went to the program and '<' if it came from it.
using Tap = std::function<void(char direction, const std::string& line)>;

// The program and all that it starts end with this object, or with this process, however it ends:
// they share a process group with a guard, which kills the group once its pipe from here closes.
class Process {
 public:
  // No shell is involved. The program's standard error is appended to the file `errors`.
  static absl::StatusOr<std::unique_ptr<Process>> Start(const std::vector<std::string>& command,
                                                        const std::string& folder,
                                                        const std::string& errors, Tap tap);
  // Closes the program's input, and gives it a moment to leave by itself.
  ~Process();

  // Both are UNAVAILABLE if the program has gone, and DEADLINE_EXCEEDED if it does not keep up.
  absl::Status WriteLine(const std::string& line, Deadline deadline);
  absl::StatusOr<std::string> ReadLine(Deadline deadline);

  // Of the program and its children.
  double CpuSeconds() const;

 private:
  explicit Process(Tap tap) : tap_(std::move(tap)) {}
  absl::Status Gone() const;

  const Tap tap_;
  pid_t guard_ = -1;
  pid_t program_ = -1;
  int to_guard_ = -1;
  int to_program_ = -1;
  int from_program_ = -1;
  std::string unread_;
};

}  // namespace brett::match
