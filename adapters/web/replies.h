// The API's errors as HTTP replies.
#pragma once

#include <grpcpp/support/status.h>

#include <string>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "brett/v1/error.pb.h"
#include "serving/http/messages.h"

namespace brett::web {

// The gateway's own, with an ErrorDetail like the daemon's. docs/http.md lists the reasons.
grpc::Status Refusal(grpc::StatusCode code, const char* reason, absl::string_view message);

// The same for a query whose parameters are wrong.
grpc::Status BadQuery(const absl::Status& problem);
// And for a game file that cannot be read.
grpc::Status RecordRefusal(const absl::Status& problem);

absl::Status CheckNoRepeats(const HttpRequest& request);

// Its message is printable ASCII.
v1::Error ErrorOf(const grpc::Status& status);
std::string ErrorJson(const grpc::Status& status);

// With the HTTP status that the code maps to, unless `http_status` is given.
HttpReply ReplyOf(const grpc::Status& status, int http_status = 0);

}  // namespace brett::web
