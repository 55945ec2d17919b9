#include "adapters/client/plain_json.h"

#include <google/protobuf/descriptor.h>
#include <google/protobuf/util/time_util.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <nlohmann/json.hpp>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"

namespace brett::client {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;
using google::protobuf::Reflection;

// Protobuf's own types have forms of their own.
bool IsWellKnown(const google::protobuf::Descriptor& type) {
  return type.well_known_type() != google::protobuf::Descriptor::WELLKNOWNTYPE_UNSPECIFIED;
}

// Its methods say whether they could write what they were given.
class PlainWriter {
 public:
  std::string Take() { return std::move(json_); }

  bool Write(const Message& message) {
    if (IsWellKnown(*message.GetDescriptor())) return WriteTime(message);
    std::vector<const FieldDescriptor*> fields;
    message.GetReflection()->ListFields(message, &fields);
    json_ += '{';
    for (const FieldDescriptor* field : fields) {
      absl::StrAppend(&json_, field == fields.front() ? "\"" : ",\"", field->json_name(), "\":");
      if (!(field->is_repeated() ? WriteAll(message, *field) : WriteOne(message, *field, -1)))
        return false;
    }
    json_ += '}';
    return true;
  }

 private:
  bool WriteAll(const Message& message, const FieldDescriptor& field) {
    const Reflection& access = *message.GetReflection();
    json_ += field.is_map() ? '{' : '[';
    for (int i = 0, count = access.FieldSize(message, &field); i < count; ++i) {
      if (i > 0) json_ += ',';
      if (!(field.is_map() ? WriteEntry(access.GetRepeatedMessage(message, &field, i))
                           : WriteOne(message, field, i))) {
        return false;
      }
    }
    json_ += field.is_map() ? '}' : ']';
    return true;
  }

  bool WriteEntry(const Message& entry) {
    const FieldDescriptor& key = *entry.GetDescriptor()->map_key();
    if (key.type() != FieldDescriptor::TYPE_STRING || !WriteOne(entry, key, -1)) return false;
    json_ += ':';
    return WriteOne(entry, *entry.GetDescriptor()->map_value(), -1);
  }

  // `index` is -1 unless the field is repeated.
  bool WriteOne(const Message& message, const FieldDescriptor& field, int index) {
    const Reflection& access = *message.GetReflection();
    const auto value = [&](auto single, auto repeated) -> decltype(auto) {
      return index < 0 ? (access.*single)(message, &field)
                       : (access.*repeated)(message, &field, index);
    };
    switch (field.type()) {
      case FieldDescriptor::TYPE_MESSAGE:
        return Write(index < 0 ? access.GetMessage(message, &field)
                               : access.GetRepeatedMessage(message, &field, index));
      case FieldDescriptor::TYPE_STRING:
        return WriteText(value(&Reflection::GetString, &Reflection::GetRepeatedString));
      case FieldDescriptor::TYPE_DOUBLE:
        return WriteNumber(value(&Reflection::GetDouble, &Reflection::GetRepeatedDouble));
      case FieldDescriptor::TYPE_INT32:
        absl::StrAppend(&json_, value(&Reflection::GetInt32, &Reflection::GetRepeatedInt32));
        return true;
      case FieldDescriptor::TYPE_INT64:
        return WriteText(absl::StrCat(value(&Reflection::GetInt64, &Reflection::GetRepeatedInt64)));
      case FieldDescriptor::TYPE_BOOL:
        json_ += value(&Reflection::GetBool, &Reflection::GetRepeatedBool) ? "true" : "false";
        return true;
      case FieldDescriptor::TYPE_ENUM: {
        const auto* const choice = field.enum_type()->FindValueByNumber(
            value(&Reflection::GetEnumValue, &Reflection::GetRepeatedEnumValue));
        return choice != nullptr && WriteText(choice->name());
      }
      default:
        return false;
    }
  }

  bool WriteText(absl::string_view text) {
    absl::StrAppend(&json_, "\"", text, "\"");
    return std::ranges::all_of(text, [](char byte) {
      return absl::ascii_isprint(byte) && byte != '"' && byte != '\\' && byte != '<' && byte != '>';
    });
  }

  // With 15 digits if they are enough, and otherwise with 17.
  bool WriteNumber(double number) {
    std::array<char, 32> text{};
    char* end = text.data();
    double read = NAN;
    for (int digits = 15; digits <= 17 && read != number; digits += 2) {
      end = std::to_chars(text.begin(), text.end(), number, std::chars_format::general, digits).ptr;
      std::from_chars(text.data(), end, read);
    }
    json_.append(text.data(), end);
    return number == 0 || std::isnormal(number);
  }

  bool WriteTime(const Message& message) {
    using google::protobuf::util::TimeUtil;
    if (const auto* const span = dynamic_cast<const google::protobuf::Duration*>(&message))
      return WriteText(TimeUtil::ToString(*span));
    const auto* const moment = dynamic_cast<const google::protobuf::Timestamp*>(&message);
    return moment != nullptr && WriteText(TimeUtil::ToString(*moment));
  }

  std::string json_;
};

// Takes objects, lists of texts and objects, and values of just their field's type, each once.
class PlainReader final : public nlohmann::json::json_sax_t {
 public:
  explicit PlainReader(Message& root) : root_(root) {}

  bool start_object(size_t /*count*/) override {
    if (places_.empty()) {
      places_.push_back({&root_});
      return true;
    }
    const Place& place = places_.back();
    if (!Expects(FieldDescriptor::TYPE_MESSAGE) || IsWellKnown(*place.field->message_type()))
      return false;
    places_.push_back({place.is_in_list ? Access().AddMessage(place.message, place.field)
                                        : Access().MutableMessage(place.message, place.field)});
    return true;
  }
  bool end_object() override {
    places_.pop_back();
    return true;
  }

  bool key(std::string& name) override {
    Place& place = places_.back();
    const google::protobuf::Descriptor& type = *place.message->GetDescriptor();
    const FieldDescriptor* field = type.FindFieldByName(name);
    if (field == nullptr) field = type.FindFieldByCamelcaseName(name);
    if (field == nullptr || field->is_map() || std::ranges::count(place.seen, field) > 0)
      return false;
    place.seen.push_back(place.field = field);
    return field->containing_oneof() == nullptr ||
           !Access().HasOneof(*place.message, field->containing_oneof());
  }

  bool start_array(size_t /*count*/) override {
    return !places_.empty() && places_.back().field->is_repeated() &&
           !std::exchange(places_.back().is_in_list, true);
  }
  bool end_array() override { return std::exchange(places_.back().is_in_list, false); }

  bool string(std::string& text) override {
    if (!Expects(FieldDescriptor::TYPE_STRING)) return false;
    const Place& place = places_.back();
    place.is_in_list ? Access().AddString(place.message, place.field, std::move(text))
                     : Access().SetString(place.message, place.field, std::move(text));
    return true;
  }
  bool boolean(bool value) override {
    return Set(FieldDescriptor::TYPE_BOOL, &Reflection::SetBool, value);
  }
  bool number_unsigned(uint64_t value) override {
    return std::in_range<int32_t>(value) &&
           (Set(FieldDescriptor::TYPE_INT32, &Reflection::SetInt32, static_cast<int32_t>(value)) ||
            Set(FieldDescriptor::TYPE_INT64, &Reflection::SetInt64, static_cast<int64_t>(value)));
  }

  bool number_integer(int64_t /*negative*/) override { return false; }
  bool number_float(double /*value*/, const std::string& /*text*/) override { return false; }
  bool null() override { return false; }
  bool binary(binary_t& /*bytes*/) override { return false; }
  bool parse_error(size_t /*place*/, const std::string& /*token*/,
                   const nlohmann::json::exception& /*error*/) override {
    return false;
  }

 private:
  struct Place {
    Message* message;
    const FieldDescriptor* field = nullptr;  // Whose value comes next.
    bool is_in_list = false;
    std::vector<const FieldDescriptor*> seen;
  };

  const Reflection& Access() const { return *places_.back().message->GetReflection(); }

  bool Expects(FieldDescriptor::Type type) const {
    return !places_.empty() && places_.back().field->type() == type &&
           places_.back().field->is_repeated() == places_.back().is_in_list;
  }

  template <class Setter, class Value>
  bool Set(FieldDescriptor::Type type, Setter set, Value value) {
    if (!Expects(type) || places_.back().is_in_list) return false;
    (Access().*set)(places_.back().message, places_.back().field, value);
    return true;
  }

  Message& root_;
  std::vector<Place> places_;
};

}  // namespace

std::optional<std::string> WritePlainJson(const Message& message) {
  PlainWriter writer;
  return writer.Write(message) ? std::optional(writer.Take()) : std::nullopt;
}

bool ReadPlainJson(absl::string_view json, Message& message) {
  // nlohmann's parser would pass over a byte-order mark, and take a zero byte for the end.
  if (!absl::StartsWith(json, "{") || absl::StrContains(json, '\0')) return false;
  PlainReader reader(message);
  if (nlohmann::json::sax_parse(json, &reader)) return true;
  message.Clear();
  return false;
}

}  // namespace brett::client
