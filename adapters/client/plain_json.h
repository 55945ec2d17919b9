// Protobuf's JSON for the plain messages that most calls have. Protobuf's own converter describes
// every type anew for each message, which costs more than a quick search does.
//
// Each gives just what that converter would, or else declines and leaves the message to it.
#pragma once

#include <google/protobuf/message.h>

#include <optional>
#include <string>

#include "absl/strings/string_view.h"

namespace brett::client {

std::optional<std::string> WritePlainJson(const google::protobuf::Message& message);

// `message` must be empty, and stays so if the text is declined.
bool ReadPlainJson(absl::string_view json, google::protobuf::Message& message);

}  // namespace brett::client
