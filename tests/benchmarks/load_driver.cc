// Keeps callers busy against a daemon, for the benchmarks that Python is too slow to drive.
//
// usage: load_driver ADDRESS SECONDS < SCRIPTS
// Each input line is "CALLER LABEL /path HEX_REQUEST". A caller makes its calls in order, round and
// round, one at a time. Each output line is "LABEL CALLS FAILURES SECONDS MEDIAN P99".
#include <grpcpp/generic/generic_stub.h>
#include <grpcpp/grpcpp.h>

#include <algorithm>
#include <iostream>
#include <map>
#include <sstream>

namespace {

using Clock = std::chrono::steady_clock;

struct Tally {
  std::vector<float> seconds;
  int failure_count = 0;
};

struct ScriptedCall {
  Tally* tally;
  std::string path;
  grpc::ByteBuffer request;
};

struct Caller {
  void Begin(grpc::GenericStub& stub, grpc::CompletionQueue& queue) {
    reader.reset();
    context = std::make_unique<grpc::ClientContext>();
    start = Clock::now();
    reader = stub.PrepareUnaryCall(context.get(), script[next].path, script[next].request, &queue);
    reader->StartCall();
    reader->Finish(&reply, &status, this);
  }

  void End() {
    Tally& tally = *script[next].tally;
    tally.seconds.push_back(std::chrono::duration<float>(Clock::now() - start).count());
    if (!status.ok() && tally.failure_count++ == 0) std::cerr << status.error_message() << "\n";
    next = (next + 1) % script.size();
  }

  std::vector<ScriptedCall> script;
  size_t next = 0;
  Clock::time_point start;
  std::unique_ptr<grpc::ClientContext> context;
  std::unique_ptr<grpc::GenericClientAsyncResponseReader> reader;
  grpc::ByteBuffer reply;
  grpc::Status status;
};

grpc::ByteBuffer FromHex(const std::string& hex) {
  std::string bytes;
  for (size_t i = 0; i < hex.size(); i += 2)
    bytes += static_cast<char>(std::stoi(hex.substr(i, 2), nullptr, 16));
  const grpc::Slice slice(bytes);
  return {&slice, 1};
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  std::map<std::string, Tally> tallies;
  std::map<std::string, Caller> callers;
  for (std::string line; std::getline(std::cin, line);) {
    std::string caller, label, path, hex;
    std::istringstream(line) >> caller >> label >> path >> hex;
    callers[caller].script.push_back({&tallies[label], path, FromHex(hex)});
  }

  grpc::ChannelArguments arguments;
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  const auto channel =
      grpc::CreateCustomChannel(argv[1], grpc::InsecureChannelCredentials(), arguments);
  if (!channel->WaitForConnected(std::chrono::system_clock::now() + std::chrono::seconds(10)))
    return 1;
  grpc::GenericStub stub(channel);
  grpc::CompletionQueue queue;

  const Clock::time_point start = Clock::now();
  const auto elapsed = [start] {
    return std::chrono::duration<double>(Clock::now() - start).count();
  };
  const double length = std::stod(argv[2]);
  for (auto& [name, caller] : callers) caller.Begin(stub, queue);
  void* tag = nullptr;
  bool ok = false;
  for (size_t busy = callers.size(); busy > 0 && queue.Next(&tag, &ok);) {
    Caller& caller = *static_cast<Caller*>(tag);
    caller.End();
    if (elapsed() < length) {
      caller.Begin(stub, queue);
    } else {
      --busy;
    }
  }

  const double seconds = elapsed();
  for (auto& [label, tally] : tallies) {
    std::ranges::sort(tally.seconds);
    const size_t count = tally.seconds.size();
    if (count == 0) continue;
    std::cout << label << " " << count << " " << tally.failure_count << " " << seconds << " "
              << tally.seconds[count / 2] << " " << tally.seconds[count * 99 / 100] << "\n";
  }
}
