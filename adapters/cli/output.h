// Standard output of the commands that print results.
#pragma once

#include <google/protobuf/message.h>

#include <functional>
#include <stop_token>
#include <string>

#include "absl/status/status.h"

namespace brett::cli {

// UNAVAILABLE, which ends a command.
absl::Status OutputIsGone();

// That, if the output takes no more.
absl::Status PrintResult(const std::string& text);

// Protobuf's JSON, with a newline.
std::string JsonLine(const google::protobuf::Message& message);

// Runs `work`, and asks it to stop as soon as nobody reads the output.
absl::Status WhileOutputIsOpen(const std::function<absl::Status(const std::stop_token&)>& work);

}  // namespace brett::cli
