#include "adapters/web/replies.h"

#include <tuple>

#include "adapters/client/client.h"
#include "base/status.h"
#include "base/text.h"

namespace brett::web {
namespace {

// The mapping of google/rpc/code.proto.
int HttpStatusOf(grpc::StatusCode code) {
  switch (code) {
    case grpc::INVALID_ARGUMENT:
    case grpc::FAILED_PRECONDITION:
    case grpc::OUT_OF_RANGE:
      return 400;
    case grpc::UNAUTHENTICATED:
      return 401;
    case grpc::PERMISSION_DENIED:
      return 403;
    case grpc::NOT_FOUND:
      return 404;
    case grpc::ALREADY_EXISTS:
    case grpc::ABORTED:
      return 409;
    case grpc::RESOURCE_EXHAUSTED:
      return 429;
    case grpc::CANCELLED:
      return 499;
    case grpc::UNIMPLEMENTED:
      return 501;
    case grpc::UNAVAILABLE:
      return 503;
    case grpc::DEADLINE_EXCEEDED:
      return 504;
    default:
      return 500;
  }
}

}  // namespace

grpc::Status Refusal(grpc::StatusCode code, const char* reason, absl::string_view message) {
  v1::ErrorDetail detail;
  detail.set_reason(reason);
  v1::Error error;
  std::ignore = error.add_details()->PackFrom(detail);
  return {code, std::string(message), error.SerializeAsString()};
}

grpc::Status BadQuery(const absl::Status& problem) {
  return Refusal(grpc::INVALID_ARGUMENT, "INVALID_QUERY", problem.message());
}

grpc::Status RecordRefusal(const absl::Status& problem) {
  const bool needs_rules = DetailOf(problem).reason == "RULES_NEEDED";
  return Refusal(grpc::INVALID_ARGUMENT, needs_rules ? "RULES_NEEDED" : "INVALID_RECORD",
                 problem.message());
}

absl::Status CheckNoRepeats(const HttpRequest& request) {
  for (const auto& [name, value] : request.parameters) {
    if (request.parameters.count(name) > 1) return Invalid(Quote(name), " is given twice");
  }
  return absl::OkStatus();
}

v1::Error ErrorOf(const grpc::Status& status) {
  v1::Error error;
  if (!error.ParseFromString(status.error_details())) error.Clear();
  error.set_code(status.error_code());
  error.set_message(Printable(status.error_message()));
  return error;
}

std::string ErrorJson(const grpc::Status& status) { return client::JsonOf(ErrorOf(status)); }

HttpReply ReplyOf(const grpc::Status& status, int http_status) {
  HttpReply reply = {http_status != 0 ? http_status : HttpStatusOf(status.error_code()),
                     "application/json", ErrorJson(status) + "\n"};
  if (reply.status == 401) reply.headers.emplace_back("WWW-Authenticate", "Bearer");
  return reply;
}

}  // namespace brett::web
