// What an operator's files have in common: lines, comments, a version, and spans of time.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "absl/status/status.h"

namespace brett {

// Gives `read` each line that is not empty, a "#" comment or "version 1", without the space around
// it. An error names the file and the line, and quotes nothing, since a line may hold a secret.
absl::Status ReadSettingsFile(const std::string& path,
                              const std::function<absl::Status(absl::string_view)>& read);

// "2.5" or "2.5s", "10m", "12h", "30d". None unless it is from 0 to 100 years.
std::optional<double> ParseSeconds(absl::string_view text);

}  // namespace brett
