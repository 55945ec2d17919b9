#include "adapters/web/openapi/document.h"

#include <google/protobuf/descriptor.h>
#include <google/protobuf/descriptor.pb.h>

#include <nlohmann/json.hpp>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "adapters/web/api_messages.h"
#include "base/embed.h"
#include "base/version.h"

// The protos with their comments, which generated code leaves out.
BRETT_EMBED(commented_api_binpb)
// The document, but for what the protos tell.
BRETT_EMBED(base_json)

namespace brett::web {
namespace {

namespace protobuf = google::protobuf;
using Json = nlohmann::ordered_json;
using Field = protobuf::FieldDescriptor;

template <class Part>
std::string CommentOn(const Part& part) {
  protobuf::SourceLocation location;
  part.GetSourceLocation(&location);
  return absl::StrReplaceAll(absl::StripAsciiWhitespace(location.leading_comments),
                             {{"\n\n ", "\n\n"}, {"\n ", " "}});
}

Json ReferenceTo(absl::string_view name) {
  return {{"$ref", absl::StrCat("#/components/schemas/", name)}};
}

// The base has the schemas of protobuf's own types, whose JSON is not made of their fields.
Json SchemaOfOne(const Field& field) {
  switch (field.cpp_type()) {
    case Field::CPPTYPE_MESSAGE:
      return ReferenceTo(field.message_type()->name());
    case Field::CPPTYPE_ENUM:
      return ReferenceTo(field.enum_type()->name());
    case Field::CPPTYPE_BOOL:
      return {{"type", "boolean"}};
    case Field::CPPTYPE_INT32:
      return {{"type", "integer"}, {"format", "int32"}};
    case Field::CPPTYPE_UINT32:
      return {{"type", "integer"}, {"format", "int64"}, {"minimum", 0}};
    case Field::CPPTYPE_INT64:
    case Field::CPPTYPE_UINT64:
      return {{"type", "string"}, {"format", "int64"}, {"pattern", "^-?[0-9]+$"}};
    case Field::CPPTYPE_FLOAT:
    case Field::CPPTYPE_DOUBLE:
      return {{"type", "number"}, {"format", "double"}};
    case Field::CPPTYPE_STRING:
      break;
  }
  return {{"type", "string"}};
}

Json SchemaOf(const Field& field) {
  if (field.is_map()) {
    return {{"type", "object"},
            {"additionalProperties", SchemaOfOne(*field.message_type()->map_value())}};
  }
  if (field.is_repeated()) return {{"type", "array"}, {"items", SchemaOfOne(field)}};
  return SchemaOfOne(field);
}

Json SchemaOf(const protobuf::Descriptor& message) {
  Json properties = Json::object();
  for (int i = 0; i < message.field_count(); ++i) {
    const Field& field = *message.field(i);
    Json schema = SchemaOf(field);
    // In OpenAPI 3.0, whatever stands beside a reference is ignored.
    if (schema.contains("$ref")) schema = {{"allOf", Json::array({schema})}};
    std::string comment = CommentOn(field);
    if (comment.starts_with("Output only")) schema["readOnly"] = true;
    if (const protobuf::OneofDescriptor* const group = field.real_containing_oneof()) {
      absl::StrAppend(&comment, "\n\n", CommentOn(*group), " At most one of these is set:");
      for (int k = 0; k < group->field_count(); ++k)
        absl::StrAppend(&comment, k > 0 ? ", `" : " `", group->field(k)->json_name(), "`");
      comment += ".";
    }
    schema["description"] = comment;
    properties[std::string(field.json_name())] = schema;
  }
  return {{"type", "object"}, {"description", CommentOn(message)}, {"properties", properties}};
}

Json SchemaOf(const protobuf::EnumDescriptor& choices) {
  std::string comment = CommentOn(choices) + "\n";
  Json names = Json::array();
  for (int i = 0; i < choices.value_count(); ++i) {
    names.push_back(choices.value(i)->name());
    absl::StrAppend(&comment, "\n- `", choices.value(i)->name(),
                    "`: ", CommentOn(*choices.value(i)));
  }
  return {{"type", "string"}, {"description", comment}, {"enum", names}};
}

Json ContentOf(const protobuf::Descriptor& message, const char* media_type) {
  return {{media_type, {{"schema", ReferenceTo(message.name())}}}};
}

Json OperationOf(const protobuf::MethodDescriptor& method, absl::string_view id) {
  const protobuf::Descriptor& reply = *method.output_type();
  const Json success =
      method.server_streaming()
          ? Json{{"description",
                  "Server-sent events. The data of each is one such message, and the last event is "
                  "named `end` or `error`."},
                 {"content", ContentOf(reply, "text/event-stream")}}
          : Json{{"description", "The answer."}, {"content", ContentOf(reply, "application/json")}};
  return {
      {"operationId", std::string(id)},
      {"tags", Json::array({method.service()->name()})},
      {"summary", method.name()},
      {"description", CommentOn(method)},
      {"responses", {{"200", success}, {"default", {{"$ref", "#/components/responses/Refusal"}}}}}};
}

Json WatchByGet(const protobuf::MethodDescriptor& method) {
  Json operation = OperationOf(method, absl::StrCat(method.name(), "ByGet"));
  operation["summary"] = absl::StrCat(method.name(), ", for EventSource");
  operation["responses"]["204"] = {{"description", "The caller has already had the `end` event."}};
  Json& parameters = operation["parameters"];
  for (int i = 0; i < method.input_type()->field_count(); ++i) {
    const Field& field = *method.input_type()->field(i);
    parameters.push_back({{"name", field.json_name()},
                          {"in", "query"},
                          {"description", CommentOn(field)},
                          {"schema", SchemaOf(field)}});
    if (field.is_map()) parameters.back().update({{"style", "deepObject"}, {"explode", true}});
  }
  parameters.push_back({{"$ref", "#/components/parameters/LastEventId"}});
  return operation;
}

void AddService(const protobuf::ServiceDescriptor& service, Json& document) {
  document["tags"].push_back({{"name", service.name()}, {"description", CommentOn(service)}});
  for (int i = 0; i < service.method_count(); ++i) {
    const protobuf::MethodDescriptor& method = *service.method(i);
    Json& route = document["paths"][absl::StrCat("/", service.full_name(), "/", method.name())];
    route["post"] = OperationOf(method, method.name());
    route["post"]["requestBody"] = {
        {"content", ContentOf(*method.input_type(), "application/json")}};
    if (IsWatch(method)) route["get"] = WatchByGet(method);
  }
}

std::string MakeDocument() {
  Json document = Json::parse(BRETT_EMBEDDED(base_json));
  document["info"]["version"] = std::string(kVersion);
  protobuf::FileDescriptorSet files;
  if (!files.ParseFromString(std::string(BRETT_EMBEDDED(commented_api_binpb)))) std::abort();
  protobuf::DescriptorPool pool;
  for (const protobuf::FileDescriptorProto& source : files.file()) {
    const protobuf::FileDescriptor& file = *pool.BuildFile(source);
    if (file.package() != "brett.v1") continue;
    for (int i = 0; i < file.service_count(); ++i) AddService(*file.service(i), document);
    Json& schemas = document["components"]["schemas"];
    for (int i = 0; i < file.message_type_count(); ++i)
      schemas[std::string(file.message_type(i)->name())] = SchemaOf(*file.message_type(i));
    for (int i = 0; i < file.enum_type_count(); ++i)
      schemas[std::string(file.enum_type(i)->name())] = SchemaOf(*file.enum_type(i));
  }
  return document.dump(1) + "\n";
}

}  // namespace

const std::string& OpenApiDocument() {
  static const std::string document = MakeDocument();
  return document;
}

}  // namespace brett::web
