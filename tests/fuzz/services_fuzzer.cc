// Sends a daemon requests that libFuzzer makes up. The first byte of an input picks the method.
#include <google/protobuf/descriptor.h>
#include <google/protobuf/text_format.h>

#include <array>
#include <cstdlib>
#include <future>

#include "adapters/client/hosted_daemon.h"
#include "adapters/web/raw_call.h"
#include "base/files.h"
#include "brett/v1/game_service.pb.h"
#include "brett/v1/rules_service.pb.h"

namespace brett {
namespace {

namespace protobuf = google::protobuf;
using std::chrono::milliseconds;

std::vector<const protobuf::MethodDescriptor*> AllMethods() {
  std::vector<const protobuf::MethodDescriptor*> methods;
  for (const protobuf::Descriptor* message :
       {v1::Board::descriptor(), v1::Game::descriptor(), v1::Limits::descriptor()}) {
    const protobuf::ServiceDescriptor& service = *message->file()->service(0);
    for (int i = 0; i < service.method_count(); ++i) methods.push_back(service.method(i));
  }
  return methods;
}

// Each is given to every method whose request has these fields.
constexpr auto kSeeds = std::to_array<const char*>({
    "",
    R"(position { moves: ["f5", "d6", "resign:black"] })",
    R"(position { start: "-OOOOOX--XXXOOOO-XXOXXOOOXOXOOXOXXXOOXOOOOOOXOXO-OOOOXXOO-OO--XO X" })",
    R"(position { rules { game_type: "hatt" options { key: "lap" } options { key: "players" value: "2" } }
                  start: "f2:r/j17:b,b/j9:br r 3 12 r+17" moves: ["f2-c2", "4"] })",
    R"(rules { game_type: "hatt" options { key: "board" value:
       "field a 0 0\nfield b 1 0\nfield c 1 1\ncircle a b c\nstart red a\nzone blue c" } })",
    R"(game_name: "games/a" candidate_count: 3 limits { depth: 2 time { nanos: 9 } selectivity: 95 })",
    R"(seed: 1 context_id: "c" limits { level: "3" window { upper: 2 } clock { remaining { seconds: 1 } } })",
    R"(requests { game_name: "games/a" moves: "f5" all_states: true })",
    R"(game_id: "a" request_id: "1" game { seats { participant: "p" } labels { key: "k" value: "v" } })",
    R"(game_id: "b" seed: 2 game { position { rules { game_type: "hatt" } } physical_die: true
       seats { colour: "blue" ai { level: "1" } } time_control { initial { seconds: 2 } increment { nanos: 1 } } })",
    R"(series_id: "a" series { round_count: 2 scoring: 2 time_control { per_move { seconds: 1 } } })",
    R"(name: "games/a")",
    R"(name: "series/a")",
    R"(name: "games/a" move: "f5" player: "black" request_id: "2")",
    R"(name: "games/b" face: 3)",
    R"(page_size: 2 page_token: "1" labels { key: "k" value: "v" } participant: "p" status: 1)",
});

void WriteSeeds(const std::string& folder) {
  int count = 0;
  for (char index = 0; const protobuf::MethodDescriptor* method : AllMethods()) {
    const std::unique_ptr<protobuf::Message> request(
        protobuf::MessageFactory::generated_factory()->GetPrototype(method->input_type())->New());
    for (const char* text : kSeeds) {
      if (!protobuf::TextFormat::ParseFromString(text, request.get())) continue;
      WriteFile(folder + "/" + std::to_string(++count), index + request->SerializeAsString())
          .IgnoreError();
    }
    ++index;
  }
}

// A damaged record means that the daemon stored something that it cannot read.
void Send(const protobuf::MethodDescriptor& method, const std::string& request) {
  static auto* const daemon = client::HostedDaemon::Start({.quota = {.search_seconds = 0.01},
                                                           .expiry_seconds = 2,
                                                           .thread_count = 1,
                                                           .hash_megabytes = 1})
                                  .value()
                                  .release();
  static const auto* const channel = new auto(daemon->Channel());
  const std::string path =
      "/" + std::string(method.service()->full_name()) + "/" + std::string(method.name());
  const auto end = std::make_shared<std::promise<grpc::StatusCode>>();
  std::future<grpc::StatusCode> ended = end->get_future();
  const auto call = std::make_shared<web::RawCall>(web::RawCall::Order{
      .path = path,
      .request = request,
      .on_message = [](const std::string& /*message*/, const std::shared_ptr<void>& /*held*/) {},
      .on_end = [end](const grpc::Status& status) { end->set_value(status.error_code()); }});
  web::RawCall::Start(call, *channel);
  const bool is_endless = method.name().starts_with("Watch");
  if (is_endless && ended.wait_for(milliseconds(2)) != std::future_status::ready) call->Cancel();
  if (const grpc::StatusCode code = ended.get();
      code == grpc::DATA_LOSS || code == grpc::UNAVAILABLE)
    std::abort();
}

}  // namespace
}  // namespace brett

// The last argument is the corpus.
extern "C" int LLVMFuzzerInitialize(const int* argc, char*** argv) {
  brett::WriteSeeds((*argv)[*argc - 1]);
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  static const auto methods = brett::AllMethods();
  if (size > 0) brett::Send(*methods[data[0] % methods.size()], {data + 1, data + size});
  return 0;
}
