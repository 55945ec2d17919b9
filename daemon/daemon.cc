#include "daemon/daemon.h"

#include <grpcpp/ext/proto_server_reflection_plugin.h>
#include <grpcpp/grpcpp.h>
#include <grpcpp/health_check_service_interface.h>

#include <csignal>

#include "absl/strings/str_join.h"
#include "absl/synchronization/mutex.h"
#include "base/version.h"
#include "daemon/access/listeners.h"
#include "daemon/games/hosting.h"
#include "daemon/rpc/services.h"
#include "daemon/telemetry/grpc_log.h"
#include "daemon/telemetry/metrics_port.h"

namespace brett::daemon {
namespace {

constexpr auto kShutdownGrace = std::chrono::seconds(1);
constexpr int64_t kMaxRpcThreads = 1024;

void Configure(grpc::ServerBuilder& builder) {
  // A connection that says nothing holds a descriptor until then.
  builder.AddChannelArgument(GRPC_ARG_SERVER_HANDSHAKE_TIMEOUT_MS, 20'000);
  // A long search sends nothing, and by default gRPC hangs up on a client that pings meanwhile.
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MAX_PING_STRIKES, 0);
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_PERMIT_WITHOUT_CALLS, 1);
  // Our own pings find a caller who vanished without closing the connection.
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIME_MS, 30'000);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
  builder.AddChannelArgument(GRPC_ARG_ENABLE_CHANNELZ, 0);
  // With fewer, gRPC starts and ends a thread for nearly every call.
  builder.SetSyncServerOption(grpc::ServerBuilder::MAX_POLLERS, 32);
  const int64_t thread_count =
      std::clamp<int64_t>(Resources::Own().thread_count / 8, 4, kMaxRpcThreads);
  builder.SetResourceQuota(grpc::ResourceQuota().SetMaxThreads(static_cast<int>(thread_count)));
}

// Tables that used up the address space would make every other allocation fail.
size_t TableBytesOf(const DaemonOptions& options) {
  constexpr int64_t kMegabyte = 1 << 20;
  const Resources& own = Resources::Own();
  const int wanted = options.hash_megabytes == Resources::kUsualTableMegabytes
                         ? own.DefaultTableMegabytes()
                         : options.hash_megabytes;
  const int64_t room = own.address_space_bytes / 16 / SlotCount(options) / kMegabyte;
  return std::clamp<int64_t>(room, 1, wanted) * kMegabyte;
}

Hosting::Options HostingOptionsOf(const DaemonOptions& options) {
  Hosting::Options hosting;
  if (options.expiry_seconds > 0) {
    hosting.expire_after =
        std::chrono::duration_cast<Duration>(std::chrono::duration<double>(options.expiry_seconds));
  }
  return hosting;
}

class GrpcDaemon final : public Daemon {
 public:
  GrpcDaemon(const DaemonOptions& options, std::unique_ptr<const Registry> registry)
      : options_(options),
        log_(options.log_level),
        grpc_log_(log_),
        telemetry_(Telemetry::Create(log_)),
        gate_(options.access.tokens_file, options.quota),
        registry_(std::move(registry)),
        suggester_(SlotCount(options), TableBytesOf(options), *telemetry_,
                   Resources::Own().thread_count) {}

  ~GrpcDaemon() override {
    if (!server_) return;
    Drain();
    listeners_.Stop();
    telemetry_->WatchStore(nullptr);
    hosting_->Shutdown();
    suggester_.Shutdown();
    server_->Shutdown(std::chrono::system_clock::now() + kShutdownGrace);
    log_.Write(Log::Level::kInfo, "stopped");
  }

  absl::Status Serve() {
    grpc::ServerBuilder builder;
    Configure(builder);
    // Without a port, calls need no compression, deadlines or limits on size, and cost less
    // without.
    if (options_.listen.empty()) builder.AddChannelArgument(GRPC_ARG_MINIMAL_STACK, 1);
    BRETT_RETURN_IF_ERROR(listeners_.AddTo(builder, options_.listen, options_.access));
    BRETT_ASSIGN_OR_RETURN(const size_t token_count, gate_.Reload());
    BRETT_ASSIGN_OR_RETURN(store_, Store::Open(options_.store, *telemetry_));
    hosting_.emplace(*registry_, *store_, suggester_, *telemetry_, HostingOptionsOf(options_));
    seat_door_.emplace(gate_, hosting_->games());
    // A command that may never store a game need not pay for them.
    if (!options_.listen.empty() || options_.store != kMemoryStore || options_.expiry_seconds > 0)
      BRETT_RETURN_IF_ERROR(hosting_->StartChores());

    const Backend backend = {*registry_,  hosting_->games(), hosting_->series(),
                             suggester_,  workers_,          gate_,
                             *seat_door_, *telemetry_};
    for (const auto make : {NewRulesService, NewGameService, NewSuggestionService}) {
      builder.RegisterService(services_.emplace_back(make(backend)).get());
    }
    server_ = builder.BuildAndStart();
    if (!server_) return absl::UnavailableError("gRPC's server does not start");
    ReportHealth();
    BRETT_RETURN_IF_ERROR(listeners_.Start(*server_, [this](bool has_room) { OnRoom(has_room); }));
    BRETT_RETURN_IF_ERROR(OpenMetricsPort());
    log_.Write(Log::Level::kInfo, "started",
               {{"version", std::string(kVersion)},
                {"listen", absl::StrJoin(Addresses(), " ")},
                {"tokens", token_count},
                {"slots", static_cast<size_t>(SlotCount(options_))},
                {"hash_megabytes", TableBytesOf(options_) >> 20},
                {"metrics", metrics_port_ ? metrics_port_->Address() : ""}});
    return absl::OkStatus();
  }

  std::vector<std::string> Addresses() const override { return listeners_.Addresses(); }

  std::shared_ptr<grpc::Channel> InProcessChannel() override {
    grpc::ChannelArguments arguments;
    arguments.SetMaxReceiveMessageSize(-1);
    arguments.SetInt(GRPC_ARG_MINIMAL_STACK, 1);
    arguments.SetInt(GRPC_ARG_ENABLE_CHANNELZ, 0);
    return server_->InProcessChannel(arguments);
  }

  void Reload() override {
    const absl::StatusOr<size_t> count = gate_.Reload();
    if (count.ok()) return log_.Write(Log::Level::kInfo, "tokens_reloaded", {{"count", *count}});
    log_.Write(Log::Level::kError, "tokens_kept",
               {{"error", std::string(count.status().message())}});
  }

  void Drain() override {
    if (is_draining_.exchange(true)) return;
    if (auto* health = server_->GetHealthCheckService()) health->Shutdown();
    log_.Write(Log::Level::kInfo, "draining");
  }

 private:
  // The daemon as a whole goes on serving without its store, since stateless calls still work.
  void ReportHealth() {
    auto* health = server_->GetHealthCheckService();
    if (health == nullptr) return;
    for (const char* name : {"RulesService", "GameService", "SuggestionService"}) {
      health->SetServingStatus(absl::StrCat("brett.v1.", name), true);
    }
    telemetry_->WatchStore(
        [health](bool is_up) { health->SetServingStatus("brett.v1.GameService", is_up); });
  }

  void OnRoom(bool has_room) {
    is_full_ = !has_room;
    server_->GetHealthCheckService()->SetServingStatus("", has_room);
    if (!has_room) {
      telemetry_->OnChoreFailed(
          "connections", absl::ResourceExhaustedError(
                             "new ones are refused; raise the limit on open files (ulimit -n)"));
    }
  }

  std::string Trouble() const {
    if (is_draining_) return "draining";
    return is_full_ ? "no room for more connections" : "";
  }

  absl::Status OpenMetricsPort() {
    if (options_.metrics_address.empty()) return absl::OkStatus();
    BRETT_ASSIGN_OR_RETURN(
        const ListenAddress address,
        ListenAddress::Check(options_.metrics_address, MayListenWidely(options_.access)));
    const auto metrics = [this] {
      const Scheduler::Load load = suggester_.CurrentLoad();
      return telemetry_->Metrics({load.started, load.waiting, hosting_->games().WatchCount(),
                                  hosting_->AiTurnCount(), is_draining_});
    };
    BRETT_ASSIGN_OR_RETURN(metrics_port_,
                           MetricsPort::Open(address, metrics, [this] { return Trouble(); }));
    return absl::OkStatus();
  }

  // Each may use those above it.
  const DaemonOptions options_;
  const Log log_;
  GrpcLog grpc_log_;
  const std::unique_ptr<Telemetry> telemetry_;
  Gate gate_;
  const std::unique_ptr<const Registry> registry_;
  std::unique_ptr<Store> store_;
  Suggester suggester_;
  std::optional<Hosting> hosting_;
  std::optional<SeatDoor> seat_door_;
  std::vector<std::unique_ptr<grpc::Service>> services_;
  WorkerPool workers_;
  Listeners listeners_{log_};
  std::unique_ptr<grpc::Server> server_;
  std::atomic<bool> is_draining_ = false;
  std::atomic<bool> is_full_ = false;
  std::unique_ptr<MetricsPort> metrics_port_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Daemon>> Daemon::Start(const DaemonOptions& options) {
  BRETT_RETURN_IF_ERROR(CheckRoomToStart());
  // Debian's abseil tracks the order of gRPC's locks even in a release build, at a cost.
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
  // A store that has reached the limit on a file's size is merely full.
  if (options.store != kMemoryStore) std::signal(SIGXFSZ, SIG_IGN);
  if (!options.listen.empty()) {
    grpc::EnableDefaultHealthCheckService(true);
    grpc::reflection::InitProtoReflectionServerBuilderPlugin();
  }
  BRETT_ASSIGN_OR_RETURN(auto registry, Registry::Create(options.weights_files));
  auto daemon = std::make_unique<GrpcDaemon>(options, std::move(registry));
  BRETT_RETURN_IF_ERROR(daemon->Serve());
  return daemon;
}

absl::StatusOr<std::string> Daemon::KernelName() {
  BRETT_ASSIGN_OR_RETURN(const Simd simd, ChooseSimd());
  return std::string(NameOf(simd));
}

}  // namespace brett::daemon
