// The API's errors as HTTP replies.
#pragma once

#include <grpcpp/support/status.h>
#include <httplib.h>

#include <string>

namespace brett::web {

// As a brett.v1.Error.
std::string ErrorJson(const grpc::Status& status);

// With the HTTP status that the code maps to, unless `http_status` is given.
void Refuse(httplib::Response& response, const grpc::Status& status, int http_status = 0);

}  // namespace brett::web
