#include "adapters/web/api_messages.h"

#include <google/protobuf/util/json_util.h>

#include <nlohmann/json.hpp>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "adapters/client/plain_json.h"
#include "adapters/web/replies.h"
#include "base/status.h"
#include "base/text.h"
#include "brett/v1/game_service.pb.h"
#include "brett/v1/rules_service.pb.h"

namespace brett::web {
namespace {

namespace protobuf = google::protobuf;

absl::StatusOr<const protobuf::FieldDescriptor*> FieldNamed(const protobuf::Descriptor& type,
                                                            const std::string& name) {
  std::vector<std::string> known;
  for (int i = 0; i < type.field_count(); ++i) {
    const protobuf::FieldDescriptor* const field = type.field(i);
    if (field->name() == name || field->json_name() == name) return field;
    known.push_back(absl::StrCat(field->json_name(), field->is_map() ? ".KEY" : ""));
  }
  return Invalid(Quote(name), " is no parameter; there are ", absl::StrJoin(known, ", "));
}

absl::StatusOr<nlohmann::json> ValueFor(const protobuf::FieldDescriptor& field,
                                        const std::string& text) {
  if (field.type() == protobuf::FieldDescriptor::TYPE_BOOL) {
    if (bool is_on = false; absl::SimpleAtob(text, &is_on)) return is_on;
    return Invalid(field.json_name(), " is true or false, not ", Quote(text));
  }
  const protobuf::EnumDescriptor* const choices = field.enum_type();
  if (choices == nullptr) return text;
  std::vector<std::string> known;
  for (int i = 0; i < choices->value_count(); ++i) {
    known.emplace_back(choices->value(i)->name());
    if (text == known.back() || text == absl::StrCat(choices->value(i)->number()))
      return known.back();
  }
  return Invalid(field.json_name(), " is one of ", absl::StrJoin(known, ", "), ", not ",
                 Quote(text));
}

}  // namespace

const protobuf::MethodDescriptor* FindMethod(const std::string& path) {
  // Naming a message of each file keeps the linker from leaving the file out.
  for (const protobuf::Descriptor* message :
       {v1::Board::descriptor(), v1::Game::descriptor(), v1::Limits::descriptor()}) {
    const protobuf::ServiceDescriptor& service = *message->file()->service(0);
    const std::string prefix = absl::StrCat("/", service.full_name(), "/");
    if (path.starts_with(prefix)) return service.FindMethodByName(path.substr(prefix.size()));
  }
  return nullptr;
}

std::unique_ptr<protobuf::Message> NewMessage(const protobuf::Descriptor& type,
                                              const std::string& bytes) {
  std::unique_ptr<protobuf::Message> message(
      protobuf::MessageFactory::generated_factory()->GetPrototype(&type)->New());
  if (!message->ParseFromString(bytes)) message->Clear();
  return message;
}

grpc::Status ReadJson(absl::string_view json, protobuf::Message& message) {
  if (absl::StripAsciiWhitespace(json).empty() || client::ReadPlainJson(json, message))
    return grpc::Status::OK;
  const auto read = protobuf::util::JsonStringToMessage({json.data(), json.size()}, &message);
  if (read.ok()) return grpc::Status::OK;
  return Refusal(
      grpc::INVALID_ARGUMENT, "INVALID_BODY",
      absl::StrCat("the body is no ", message.GetDescriptor()->name(), " in JSON: ",
                   absl::StrReplaceAll(std::string(read.message()).substr(0, 300), {{"\n", " "}})));
}

absl::Status SetField(const std::string& name, const std::string& value,
                      protobuf::Message& message) {
  const size_t split = std::min(name.find_first_of(".["), name.size());
  BRETT_ASSIGN_OR_RETURN(const protobuf::FieldDescriptor* const field,
                         FieldNamed(*message.GetDescriptor(), name.substr(0, split)));
  if (field->is_map() != (split < name.size()))
    return Invalid("write ", field->json_name(), field->is_map() ? ".KEY" : "", "=VALUE");
  nlohmann::json json;
  nlohmann::json& place = json[std::string(field->name())];
  if (field->is_map()) {
    std::string key = name.substr(split + 1);
    if (name[split] == '[' && key.ends_with(']')) key.pop_back();
    place[key] = value;
  } else {
    BRETT_ASSIGN_OR_RETURN(place, ValueFor(*field, value));
  }
  // The two differ just if a text is no UTF-8.
  using Handler = nlohmann::json::error_handler_t;
  const std::string text = json.dump(-1, ' ', false, Handler::replace);
  const auto part = NewMessage(*message.GetDescriptor());
  if (text != json.dump(-1, ' ', false, Handler::ignore) || !ReadJson(text, *part).ok())
    return Invalid(Quote(name), " must be text in UTF-8");
  message.MergeFrom(*part);
  return absl::OkStatus();
}

}  // namespace brett::web
