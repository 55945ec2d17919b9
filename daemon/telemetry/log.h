// The daemon's log: one JSON object a line, on standard error.
#pragma once

#include <memory>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "absl/strings/string_view.h"

namespace brett::daemon {

// Thread-safe. It never blocks: if nobody reads standard error, the oldest lines are dropped.
class Log {
 public:
  enum class Level { kDebug, kInfo, kWarning, kError };
  using Fields = std::vector<std::pair<const char*, std::variant<std::string, double, size_t>>>;

  // `least_level` is "debug", "info", "warning" or "error"; anything else is off.
  explicit Log(const std::string& least_level);
  ~Log();

  bool Wants(Level level) const { return static_cast<int>(level) >= least_level_; }
  void Write(Level level, absl::string_view event, const Fields& fields = {}) const;

 private:
  struct Backend;

  int least_level_;
  std::unique_ptr<Backend> backend_;
};

}  // namespace brett::daemon
