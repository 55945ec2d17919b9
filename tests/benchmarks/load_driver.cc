// Keeps callers busy against a daemon or a gateway, for the benchmarks that Python is too slow to
// drive.
//
// usage: load_driver ADDRESS SECONDS [CONTENT_TYPE] < SCRIPTS
// Each input line is "CALLER LABEL /path HEX_REQUEST". A caller makes its calls in order, round and
// round, one at a time. Each output line is "LABEL CALLS FAILURES SECONDS MEDIAN P99".
// With a content type, the requests are bodies to POST, and each caller has its own connection.
#include <grpcpp/generic/generic_stub.h>
#include <grpcpp/grpcpp.h>

#include <algorithm>
#include <boost/asio/connect.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>
#include <deque>
#include <iostream>
#include <map>
#include <sstream>

namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using Clock = std::chrono::steady_clock;

struct Tally {
  std::vector<float> seconds;
  int failure_count = 0;
};

struct ScriptedCall {
  Tally* tally;
  std::string path;
  std::string request;
};

struct Script {
  const ScriptedCall& Begin() {
    start = Clock::now();
    return calls[next];
  }

  void End(bool is_ok, const std::string& complaint) {
    Tally& tally = *calls[next].tally;
    tally.seconds.push_back(std::chrono::duration<float>(Clock::now() - start).count());
    if (!is_ok && tally.failure_count++ == 0) std::cerr << complaint << "\n";
    next = (next + 1) % calls.size();
  }

  std::vector<ScriptedCall> calls;
  size_t next = 0;
  Clock::time_point start;
};

using Scripts = std::map<std::string, Script>;

struct GrpcCaller {
  void Begin(grpc::GenericStub& stub, grpc::CompletionQueue& queue) {
    reader.reset();
    context = std::make_unique<grpc::ClientContext>();
    const ScriptedCall& call = script.Begin();
    const grpc::Slice bytes(call.request.data(), call.request.size(), grpc::Slice::STATIC_SLICE);
    reader = stub.PrepareUnaryCall(context.get(), call.path, grpc::ByteBuffer(&bytes, 1), &queue);
    reader->StartCall();
    reader->Finish(&reply, &status, this);
  }

  Script& script;
  std::unique_ptr<grpc::ClientContext> context;
  std::unique_ptr<grpc::GenericClientAsyncResponseReader> reader;
  grpc::ByteBuffer reply;
  grpc::Status status;
};

// These two give the moment when the calls began, having connected.
Clock::time_point DriveGrpc(const std::string& address, Clock::duration length, Scripts& scripts) {
  grpc::ChannelArguments arguments;
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  const auto channel =
      grpc::CreateCustomChannel(address, grpc::InsecureChannelCredentials(), arguments);
  if (!channel->WaitForConnected(std::chrono::system_clock::now() + std::chrono::seconds(10)))
    throw std::runtime_error("no daemon answers");
  grpc::GenericStub stub(channel);
  grpc::CompletionQueue queue;
  std::deque<GrpcCaller> callers;
  const Clock::time_point start = Clock::now();
  for (auto& [name, script] : scripts) callers.emplace_back(GrpcCaller{script}).Begin(stub, queue);
  void* tag = nullptr;
  bool ok = false;
  for (size_t busy = callers.size(); busy > 0 && queue.Next(&tag, &ok);) {
    GrpcCaller& caller = *static_cast<GrpcCaller*>(tag);
    caller.script.End(caller.status.ok(), caller.status.error_message());
    if (Clock::now() < start + length) {
      caller.Begin(stub, queue);
    } else {
      --busy;
    }
  }
  return start;
}

struct HttpCaller {
  void Begin(const std::string& content_type, Clock::time_point end) {
    const ScriptedCall& call = script.Begin();
    http::request<http::string_body> request(http::verb::post, call.path, 11, call.request);
    request.set(http::field::host, "localhost");
    request.set(http::field::content_type, content_type);
    request.prepare_payload();
    http::write(socket, request);
    reply = {};
    http::async_read(socket, buffer, reply, [&, end](boost::system::error_code error, size_t) {
      // gRPC-Web tells of a refusal in a header.
      script.End(!error && reply.result_int() == 200 && reply.count("grpc-status") == 0,
                 reply.body());
      if (!error && Clock::now() < end) Begin(content_type, end);
    });
  }

  Script& script;
  asio::ip::tcp::socket socket;
  boost::beast::flat_buffer buffer;
  http::response<http::string_body> reply;
};

Clock::time_point DriveHttp(const std::string& address, Clock::duration length,
                            const std::string& content_type, Scripts& scripts) {
  asio::io_context io;
  const size_t colon = address.rfind(':');
  const auto places =
      asio::ip::tcp::resolver(io).resolve(address.substr(0, colon), address.substr(colon + 1));
  std::deque<HttpCaller> callers;
  for (auto& [name, script] : scripts) {
    HttpCaller& caller = callers.emplace_back(HttpCaller{script, asio::ip::tcp::socket(io)});
    asio::connect(caller.socket, places);
    caller.socket.set_option(asio::ip::tcp::no_delay(true));
  }
  const Clock::time_point start = Clock::now();
  for (HttpCaller& caller : callers) caller.Begin(content_type, start + length);
  io.run();
  return start;
}

std::string FromHex(const std::string& hex) {
  std::string bytes;
  for (size_t i = 0; i < hex.size(); i += 2)
    bytes += static_cast<char>(std::stoi(hex.substr(i, 2), nullptr, 16));
  return bytes;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3 && argc != 4) return 2;
  std::map<std::string, Tally> tallies;
  Scripts scripts;
  for (std::string line; std::getline(std::cin, line);) {
    std::string caller, label, path, hex;
    std::istringstream(line) >> caller >> label >> path >> hex;
    scripts[caller].calls.push_back({&tallies[label], path, FromHex(hex)});
  }

  const auto length = std::chrono::duration_cast<Clock::duration>(
      std::chrono::duration<double>(std::stod(argv[2])));
  const Clock::time_point start = argc == 3 ? DriveGrpc(argv[1], length, scripts)
                                            : DriveHttp(argv[1], length, argv[3], scripts);
  const double seconds = std::chrono::duration<double>(Clock::now() - start).count();
  for (auto& [label, tally] : tallies) {
    std::ranges::sort(tally.seconds);
    const size_t count = tally.seconds.size();
    if (count == 0) continue;
    std::cout << label << " " << count << " " << tally.failure_count << " " << seconds << " "
              << tally.seconds[count / 2] << " " << tally.seconds[count * 99 / 100] << "\n";
  }
}
