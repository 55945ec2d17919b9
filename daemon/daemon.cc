#include "daemon/daemon.h"

#include <grpcpp/ext/proto_server_reflection_plugin.h>
#include <grpcpp/grpcpp.h>
#include <grpcpp/health_check_service_interface.h>

#include "absl/strings/str_cat.h"
#include "absl/synchronization/mutex.h"
#include "base/status.h"
#include "base/text.h"
#include "daemon/games/memory_store.h"
#include "daemon/listen_address.h"
#include "daemon/rpc/services.h"

namespace brett::daemon {
namespace {

constexpr size_t kMemoryStoreBytes = size_t{32} << 20;
constexpr auto kShutdownGrace = std::chrono::seconds(1);
constexpr int kMaxRpcThreads = 256;

void Configure(grpc::ServerBuilder& builder) {
  // Or a second daemon would share the port without a word.
  builder.AddChannelArgument(GRPC_ARG_ALLOW_REUSEPORT, 0);
  // A long search sends nothing, and by default gRPC hangs up on a client that pings meanwhile.
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MAX_PING_STRIKES, 0);
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_PERMIT_WITHOUT_CALLS, 1);
  // Our own pings find a caller who vanished without closing the connection.
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIME_MS, 30'000);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
  builder.AddChannelArgument(GRPC_ARG_ENABLE_CHANNELZ, 0);
  // With fewer, gRPC starts and ends a thread for nearly every call.
  builder.SetSyncServerOption(grpc::ServerBuilder::MAX_POLLERS, 8);
  builder.SetResourceQuota(grpc::ResourceQuota().SetMaxThreads(kMaxRpcThreads));
}

class GrpcDaemon final : public Daemon {
 public:
  GrpcDaemon(const DaemonOptions& options, std::unique_ptr<const Registry> registry)
      : registry_(std::move(registry)),
        store_(NewMemoryStore(kMemoryStoreBytes)),
        host_(*registry_, *store_),
        series_host_(*registry_, *store_, host_),
        suggester_(options.slot_count, options.table_bytes) {
    services_.push_back(NewRulesService(*registry_, host_));
    services_.push_back(NewGameService(host_, series_host_));
    services_.push_back(NewSuggestionService(*registry_, host_, suggester_));
  }

  ~GrpcDaemon() override {
    if (!server_) return;
    if (auto* health = server_->GetHealthCheckService()) health->Shutdown();
    host_.Shutdown();
    suggester_.Shutdown();
    server_->Shutdown(std::chrono::system_clock::now() + kShutdownGrace);
  }

  absl::Status Serve(const std::string& listen) {
    if (!listen.empty()) {
      BRETT_ASSIGN_OR_RETURN(address_, ListenAddress::Check(listen));
      grpc::EnableDefaultHealthCheckService(true);
      grpc::reflection::InitProtoReflectionServerBuilderPlugin();
    }
    grpc::ServerBuilder builder;
    Configure(builder);
    // Without a port, calls need no compression, deadlines or limits on size, and cost less
    // without.
    if (listen.empty()) builder.AddChannelArgument(GRPC_ARG_MINIMAL_STACK, 1);
    if (!listen.empty()) {
      builder.AddListeningPort(address_.Text(), grpc::InsecureServerCredentials(), &address_.port);
    }
    for (const auto& service : services_) builder.RegisterService(service.get());
    server_ = builder.BuildAndStart();
    if (!server_) return absl::UnavailableError(absl::StrCat("cannot listen on ", Quote(listen)));

    if (auto* health = server_->GetHealthCheckService()) {
      for (const char* name : {"RulesService", "GameService", "SuggestionService"}) {
        health->SetServingStatus(absl::StrCat("brett.v1.", name), true);
      }
    }
    return absl::OkStatus();
  }

  std::string Address() const override { return address_.Text(); }

  std::shared_ptr<grpc::Channel> InProcessChannel() override {
    grpc::ChannelArguments arguments;
    arguments.SetMaxReceiveMessageSize(-1);
    arguments.SetInt(GRPC_ARG_MINIMAL_STACK, 1);
    arguments.SetInt(GRPC_ARG_ENABLE_CHANNELZ, 0);
    return server_->InProcessChannel(arguments);
  }

 private:
  const std::unique_ptr<const Registry> registry_;
  const std::unique_ptr<Store> store_;
  GameHost host_;
  SeriesHost series_host_;
  Suggester suggester_;
  std::vector<std::unique_ptr<grpc::Service>> services_;
  ListenAddress address_;
  std::unique_ptr<grpc::Server> server_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Daemon>> Daemon::Start(const DaemonOptions& options) {
  if (options.store != "memory") {
    return absl::InvalidArgumentError(
        absl::StrCat("unknown store ", Quote(options.store), "; this release has only: memory"));
  }
  // Debian's abseil tracks the order of gRPC's locks even in a release build, at a cost.
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
  BRETT_ASSIGN_OR_RETURN(auto registry, Registry::Create(options.weights_files));
  auto daemon = std::make_unique<GrpcDaemon>(options, std::move(registry));
  BRETT_RETURN_IF_ERROR(daemon->Serve(options.listen));
  return daemon;
}

absl::StatusOr<std::string> Daemon::KernelName() {
  BRETT_ASSIGN_OR_RETURN(const Simd simd, ChooseSimd());
  return std::string(NameOf(simd));
}

}  // namespace brett::daemon
