#include "adapters/client/plain_json.h"

#include <google/protobuf/util/json_util.h>
#include <google/protobuf/util/message_differencer.h>
#include <gtest/gtest.h>

#include <cmath>
#include <random>

#include "brett/v1/game_service.pb.h"
#include "brett/v1/rules_service.pb.h"

namespace brett::client {
namespace {

namespace protobuf = google::protobuf;
using Field = protobuf::FieldDescriptor;

// Messages of every type of the API, with plain and awkward values.
class RandomMessages {
 public:
  std::unique_ptr<protobuf::Message> Next() {
    const protobuf::FileDescriptor& file =
        *OneOf({v1::Game::descriptor()->file(), v1::Board::descriptor()->file(),
                v1::Limits::descriptor()->file(), v1::Error::descriptor()->file()});
    const protobuf::Descriptor* const type = file.message_type(Below(file.message_type_count()));
    std::unique_ptr<protobuf::Message> message(
        protobuf::MessageFactory::generated_factory()->GetPrototype(type)->New());
    Fill(*message);
    return message;
  }

  int Below(size_t count) { return static_cast<int>(random_() % count); }
  template <class Value>
  Value OneOf(std::initializer_list<Value> values) {
    return values.begin()[Below(values.size())];
  }

 private:
  void Fill(protobuf::Message& message) {
    const protobuf::Descriptor& type = *message.GetDescriptor();
    if (type.name() == "Any") return;
    for (int i = 0; i < type.field_count(); ++i) {
      const Field& field = *type.field(i);
      // Several entries of a map have no order to compare.
      const int most = field.is_repeated() && !field.is_map() ? 3 : 1;
      for (int count = Below(2) * (1 + Below(most)); count > 0; --count) Add(message, field);
    }
  }

  void Add(protobuf::Message& message, const Field& field) {
    const protobuf::Reflection& access = *message.GetReflection();
    const auto put = [&](auto set, auto add, auto value) {
      (access.*(field.is_repeated() ? add : set))(&message, &field, value);
    };
    using Access = protobuf::Reflection;
    // Those of a time must be in range.
    const bool is_time = field.file()->package() == "google.protobuf";
    switch (field.cpp_type()) {
      case Field::CPPTYPE_MESSAGE:
        return Fill(field.is_repeated() ? *access.AddMessage(&message, &field)
                                        : *access.MutableMessage(&message, &field));
      case Field::CPPTYPE_STRING:
        return field.is_repeated() ? access.AddString(&message, &field, Text())
                                   : access.SetString(&message, &field, Text());
      case Field::CPPTYPE_DOUBLE:
        return put(&Access::SetDouble, &Access::AddDouble, Number());
      case Field::CPPTYPE_INT32:
        return put(&Access::SetInt32, &Access::AddInt32,
                   OneOf({0, 7, 120'000, 250'000'000, is_time ? 1 : INT32_MIN}));
      case Field::CPPTYPE_INT64:
        return put(&Access::SetInt64, &Access::AddInt64,
                   OneOf<int64_t>({0, 3, 1'700'000'000, is_time ? 1 : INT64_MIN}));
      case Field::CPPTYPE_BOOL:
        return put(&Access::SetBool, &Access::AddBool, Below(2) == 0);
      default:
        return put(&Access::SetEnumValue, &Access::AddEnumValue, Below(40) == 0 ? 99 : Below(3));
    }
  }

  std::string Text() {
    if (Below(10) > 0) return OneOf({"", "f5", "games/a b"});
    return Below(4) == 0 ? OneOf({"blå", "\u2028", "\U0001F3A9"})
                         : std::string(1, static_cast<char>(Below(128)));
  }

  double Number() {
    if (Below(40) == 0) return OneOf<double>({NAN, INFINITY, -0.0, 5e-324, 1.7976931348623157e308});
    return OneOf({0.0, 0.1, -8.0, 1e15, 1e-5, 1.0 / (1 + Below(1000)),
                  std::ldexp(Below(1'000'000), Below(200) - 100)});
  }

  std::mt19937 random_{20};
};

std::string LibrarysJson(const protobuf::Message& message, bool has_proto_names = false) {
  protobuf::util::JsonPrintOptions options;
  options.preserve_proto_field_names = has_proto_names;
  std::string json;
  return protobuf::util::MessageToJsonString(message, &json, options).ok() ? json : "{}";
}

TEST(PlainJson, WritesWhatProtobufWould) {
  RandomMessages messages;
  int written_count = 0;
  for (int i = 0; i < 5000; ++i) {
    const auto message = messages.Next();
    const std::optional<std::string> json = WritePlainJson(*message);
    if (!json) continue;
    ASSERT_EQ(*json, LibrarysJson(*message));
    ++written_count;
  }
  EXPECT_GT(written_count, 3500);
}

// Whether it was taken.
bool ExpectReadAlike(const std::string& json, const protobuf::Message& type) {
  const std::unique_ptr<protobuf::Message> ours(type.New());
  const std::unique_ptr<protobuf::Message> theirs(type.New());
  const bool is_taken = ReadPlainJson(json, *ours);
  EXPECT_TRUE(!is_taken || protobuf::util::JsonStringToMessage(json, theirs.get()).ok()) << json;
  EXPECT_TRUE(protobuf::util::MessageDifferencer::Equals(*ours, *theirs)) << json;
  return is_taken;
}

TEST(PlainJson, ReadsWhatProtobufWouldAlsoFromDamagedText) {
  RandomMessages messages;
  int taken_count = 0;
  for (int i = 0; i < 5000; ++i) {
    const auto message = messages.Next();
    std::string json = LibrarysJson(*message, /*has_proto_names=*/i % 2 == 0);
    taken_count += ExpectReadAlike(json, *message) ? 1 : 0;
    json.replace(messages.Below(json.size()), messages.Below(3),
                 messages.OneOf({"", "[", "]", "{", "}", "\"", ",", "1", "null", " ", "\\u0041"}));
    ExpectReadAlike(json, *message);
  }
  EXPECT_GT(taken_count, 2000);
}

TEST(PlainJson, TakesAUsualRequestAndDeclinesAwkwardOnes) {
  const v1::SuggestMoveRequest type;
  EXPECT_TRUE(ExpectReadAlike(
      R"({"position": {"moves": ["f5"]}, "limits": {"level": "3", "no_book": true}, "seed": 0})",
      type));
  for (const char* json :
       {R"({"position": {}, "gameName": "a"})", R"({"tag": "a", "tag": "b"})", R"({"tag": ["a"]})",
        R"({"position": {"moves": "f5"}})", R"({"position": {"moves": [["f5"]]}})",
        R"({"candidateCount": 2147483648})", R"({"limits": {"time": {}}})", "{} {}", "[]", ""}) {
    EXPECT_FALSE(ExpectReadAlike(json, type)) << json;
  }
  EXPECT_FALSE(ExpectReadAlike({"{}\0x", 4}, type));
}

}  // namespace
}  // namespace brett::client
