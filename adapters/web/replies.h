// The API's messages and errors as HTTP replies.
#pragma once

#include <google/protobuf/message.h>
#include <grpcpp/support/status.h>
#include <httplib.h>

#include <string>

namespace brett::web {

// On one line.
std::string JsonOf(const google::protobuf::Message& message);
// As a brett.v1.Error.
std::string JsonOf(const grpc::Status& status);

// With the HTTP status that the code maps to, unless `http_status` is given.
void Refuse(httplib::Response& response, const grpc::Status& status, int http_status = 0);

}  // namespace brett::web
