// GTP's wire format: commands in, replies out.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace brett::gtp {

struct Request {
  std::string id;  // Empty if it has none.
  std::string name;
  std::vector<std::string> arguments;
};

// A command's text on success, or its error.
using Reply = absl::StatusOr<std::string>;

// None for a blank line or a comment, which get no reply.
std::optional<Request> ParseRequest(absl::string_view line);

std::string FormatReply(absl::string_view id, const Reply& reply);

// A failure whose wording the protocol fixes, such as "illegal move". Controllers compare that
// wording, so the cause goes to standard error.
absl::Status StandardError(absl::string_view wording, absl::string_view cause);

// Writes a line to standard error, unless nobody is reading it.
void Log(absl::string_view line);

}  // namespace brett::gtp
