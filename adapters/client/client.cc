#include "adapters/client/client.h"

#include <google/protobuf/util/time_util.h>
#include <grpcpp/grpcpp.h>

#include <cmath>
#include <thread>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "adapters/client/hosted_daemon.h"
#include "base/rules_word.h"
#include "base/status.h"
#include "base/text.h"
#include "brett/v1/rules_service.grpc.pb.h"
#include "brett/v1/suggestion_service.grpc.pb.h"

namespace brett::client {
namespace {

constexpr auto kConnectTime = std::chrono::seconds(5);
constexpr auto kRulesCallTime = std::chrono::seconds(30);
// Together, about ten seconds of patience with a daemon that is busy or restarting.
constexpr int kAttempts = 32;
constexpr auto kRetryPause = std::chrono::milliseconds(20);

absl::Status FromGrpc(const grpc::Status& status) {
  return {static_cast<absl::StatusCode>(status.error_code()), Printable(status.error_message())};
}

std::shared_ptr<grpc::Channel> RemoteChannel(const std::string& address) {
  grpc::ChannelArguments arguments;
  // Or a proxy named in the environment would capture even 127.0.0.1.
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  arguments.SetInt(GRPC_ARG_INITIAL_RECONNECT_BACKOFF_MS, 100);
  arguments.SetInt(GRPC_ARG_MAX_RECONNECT_BACKOFF_MS, 500);
  // Pings find a daemon that vanished during a long search.
  arguments.SetInt(GRPC_ARG_KEEPALIVE_TIME_MS, 30'000);
  arguments.SetInt(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
  arguments.SetMaxReceiveMessageSize(64 << 20);
  return grpc::CreateCustomChannel(address, grpc::InsecureChannelCredentials(), arguments);
}

class GrpcClient final : public Client {
 public:
  GrpcClient(std::unique_ptr<HostedDaemon> hosted, std::string server)
      : hosted_(std::move(hosted)),
        server_(std::move(server)),
        channel_(hosted_ ? hosted_->Channel() : RemoteChannel(server_)),
        rules_(channel_),
        suggestions_(channel_) {}

  absl::StatusOr<v1::ListGameTypesResponse> ListGameTypes() override {
    return Call(&v1::RulesService::Stub::ListGameTypes, v1::ListGameTypesRequest());
  }

  absl::StatusOr<v1::Board> GetBoard(const v1::Rules& rules) override {
    v1::GetBoardRequest request;
    *request.mutable_rules() = rules;
    return Call(&v1::RulesService::Stub::GetBoard, request);
  }

  absl::StatusOr<v1::ListLegalMovesResponse> ListLegalMoves(const v1::Position& position,
                                                            Detail detail) override {
    v1::ListLegalMovesRequest request;
    request.set_brief(detail == Detail::kBrief);
    *request.mutable_position() = position;
    return Call(&v1::RulesService::Stub::ListLegalMoves, request);
  }

  absl::StatusOr<v1::ApplyMovesResponse> ApplyMoves(const v1::Position& position) override {
    v1::ApplyMovesRequest request;
    *request.mutable_position() = position;
    return Call(&v1::RulesService::Stub::ApplyMoves, request);
  }

  absl::StatusOr<v1::BatchApplyMovesResponse> BatchApplyMoves(
      const v1::BatchApplyMovesRequest& request) override {
    return Call(&v1::RulesService::Stub::BatchApplyMoves, request);
  }

  absl::StatusOr<v1::SuggestMoveResponse> Suggest(const v1::SuggestMoveRequest& request,
                                                  double patience) override {
    v1::SuggestMoveResponse response;
    BRETT_RETURN_IF_ERROR(Attempt([&] {
      grpc::ClientContext context;
      const auto wait = std::chrono::milliseconds(std::llround(patience * 1e3));
      if (!hosted_) context.set_deadline(std::chrono::system_clock::now() + wait);
      return suggestions_.SuggestMove(&context, request, &response);
    }));
    return response;
  }

  absl::StatusOr<v1::SuggestMoveResponse> Analyze(const v1::AnalyzePositionRequest& request,
                                                  const OnInterim& on_interim,
                                                  const std::stop_token& stop) override {
    v1::SuggestMoveResponse latest;
    BRETT_RETURN_IF_ERROR(Attempt([&] {
      if (stop.stop_requested() && latest.depth() > 0) return grpc::Status::OK;
      grpc::ClientContext context;
      const auto reader = suggestions_.AnalyzePosition(&context, request);
      if (!reader->Read(&latest)) return reader->Finish();
      const std::stop_callback on_stop(stop, [&] { context.TryCancel(); });
      for (v1::SuggestMoveResponse next; !latest.final(); latest.Swap(&next)) {
        if (on_interim) on_interim(latest);
        if (!reader->Read(&next)) break;
      }
      const grpc::Status status = reader->Finish();
      if (stop.stop_requested()) return grpc::Status::OK;
      // A daemon that is stopping cuts the search short, and the next one should do it in full.
      return latest.stop_reason() == v1::STOP_REASON_SHUTDOWN
                 ? grpc::Status(grpc::UNAVAILABLE, "the daemon is stopping")
                 : status;
    }));
    return latest;
  }

  absl::Status Review(const v1::ReviewGameRequest& request, const OnReviewPart& on_part,
                      const std::stop_token& stop) override {
    int given = 0;
    return Attempt([&] {
      grpc::ClientContext context;
      const auto reader = suggestions_.ReviewGame(&context, request);
      const std::stop_callback on_stop(stop, [&] { context.TryCancel(); });
      for (v1::ReviewGameResponse part; reader->Read(&part);) {
        if (part.has_move() && part.move().number() <= given) continue;
        given = part.move().number();
        on_part(part);
      }
      return reader->Finish();
    });
  }

 private:
  template <class Request, class Response>
  absl::StatusOr<Response> Call(grpc::Status (v1::RulesService::Stub::*method)(grpc::ClientContext*,
                                                                               const Request&,
                                                                               Response*),
                                const Request& request) {
    Response response;
    BRETT_RETURN_IF_ERROR(Attempt([&] {
      grpc::ClientContext context;
      if (!hosted_) context.set_deadline(std::chrono::system_clock::now() + kRulesCallTime);
      return (rules_.*method)(&context, request, &response);
    }));
    return response;
  }

  absl::Status Attempt(const std::function<grpc::Status()>& call) {
    for (int attempt = 1;; ++attempt) {
      if (!hosted_ &&
          !channel_->WaitForConnected(std::chrono::system_clock::now() + kConnectTime)) {
        return absl::UnavailableError(
            absl::StrCat("no daemon answers at ", Quote(server_), "; is `brett serve` running?"));
      }
      const grpc::Status status = call();
      const bool is_busy = absl::StrContains(status.error_details(), "TOO_MANY_SEARCHES");
      if (!is_busy && status.error_code() != grpc::UNAVAILABLE) return FromGrpc(status);
      if (attempt == kAttempts) return FromGrpc(status);
      std::this_thread::sleep_for(attempt * kRetryPause);
    }
  }

  const std::unique_ptr<HostedDaemon> hosted_;
  const std::string server_;
  const std::shared_ptr<grpc::Channel> channel_;
  v1::RulesService::Stub rules_;
  v1::SuggestionService::Stub suggestions_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Client>> Client::Open(const ClientOptions& options) {
  std::unique_ptr<HostedDaemon> hosted;
  if (options.server.empty()) {
    BRETT_ASSIGN_OR_RETURN(hosted, HostedDaemon::Start(options.host));
  }
  return std::make_unique<GrpcClient>(std::move(hosted), options.server);
}

absl::StatusOr<v1::Rules> ParseRules(absl::string_view word) {
  BRETT_ASSIGN_OR_RETURN(const RulesWord parsed, ParseRulesWord(word));
  v1::Rules rules;
  rules.set_game_type(parsed.game_type.empty() ? "othello" : parsed.game_type);
  for (const auto& [name, value] : parsed.options) (*rules.mutable_options())[name] = value;
  return rules;
}

absl::Status CheckLevel(Client& daemon, const std::string& wanted) {
  if (wanted.empty()) return absl::OkStatus();
  BRETT_ASSIGN_OR_RETURN(const v1::ListGameTypesResponse listing, daemon.ListGameTypes());
  std::string known;
  for (const v1::GameType& type : listing.game_types()) {
    absl::StrAppend(&known, "; ", type.name(), " has:");
    for (const v1::Level& level : type.levels()) {
      if (absl::EqualsIgnoreCase(level.name(), wanted)) return absl::OkStatus();
      absl::StrAppend(&known, " ", level.name());
    }
  }
  return Invalid("no level ", Quote(wanted), known);
}

v1::Limits LimitsFor(const SearchOptions& options) {
  v1::Limits limits;
  limits.set_level(Printable(options.level));
  limits.set_depth(options.depth);
  limits.set_node_count(options.node_count);
  limits.set_no_book(options.no_book);
  limits.set_thread_count(options.thread_count);
  if (options.seconds) *limits.mutable_time() = DurationOf(*options.seconds);
  return limits;
}

v1::AnalyzePositionRequest RequestFor(const SearchOptions& options) {
  v1::AnalyzePositionRequest request;
  *request.mutable_limits() = LimitsFor(options);
  if (options.seed) request.set_seed(*options.seed);
  return request;
}

google::protobuf::Duration DurationOf(double seconds) {
  return google::protobuf::util::TimeUtil::MicrosecondsToDuration(std::llround(seconds * 1e6));
}

double SecondsOf(const google::protobuf::Duration& duration) {
  return static_cast<double>(duration.seconds()) + duration.nanos() / 1e9;
}

}  // namespace brett::client
