// The API's methods and messages, for code that knows them only by their descriptors.
#pragma once

#include <google/protobuf/descriptor.h>
#include <google/protobuf/message.h>
#include <grpcpp/support/status.h>

#include <memory>
#include <string>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"

namespace brett::web {

// `path` is "/package.Service/Method". Null if there is none.
const google::protobuf::MethodDescriptor* FindMethod(const std::string& path);

// Such a method changes nothing and is worth an EventSource, so it can also be had by GET.
inline bool IsWatch(const google::protobuf::MethodDescriptor& method) {
  return method.server_streaming() && method.name().starts_with("Watch");
}

// Empty unless `bytes` are one.
std::unique_ptr<google::protobuf::Message> NewMessage(const google::protobuf::Descriptor& type,
                                                      const std::string& bytes = "");

// Into an empty message, which is also what a blank text stands for.
grpc::Status ReadJson(absl::string_view json, google::protobuf::Message& message);

// Sets what a query's parameter names: a text, a switch or an enum in either spelling of JSON, or a
// key of a map as "labels.KEY" or "labels[KEY]".
absl::Status SetField(const std::string& name, const std::string& value,
                      google::protobuf::Message& message);

}  // namespace brett::web
