#include "adapters/client/client.h"

#include <google/protobuf/util/json_util.h>
#include <google/protobuf/util/time_util.h>

#include <cmath>
#include <set>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "adapters/client/connection.h"
#include "adapters/client/plain_json.h"
#include "base/rules_word.h"
#include "base/status.h"
#include "base/text.h"
#include "brett/v1/rules_service.grpc.pb.h"
#include "brett/v1/suggestion_service.grpc.pb.h"

namespace brett::client {
namespace {

// Seconds for a call that needs next to no work, and for each megabyte of games in a request.
constexpr double kPatience = 5;
// A daemon takes requests of up to 4 MiB.
constexpr size_t kBatchBytes = size_t{3} << 20;

double PatienceFor(const google::protobuf::Message& request) {
  return kPatience * (1 + static_cast<double>(request.ByteSizeLong()) / (1 << 20));
}

// 0 if the search may rightly take any time.
double PatienceFor(const v1::AnalyzePositionRequest& request) {
  const v1::Limits& limits = request.limits();
  const bool has_other_limit = limits.depth() > 0 || limits.node_count() > 0 || limits.exact() ||
                               limits.infinite() || limits.has_clock() || !limits.level().empty();
  if (!limits.has_time() && has_other_limit) return 0;
  const double seconds = limits.has_time() ? SecondsOf(limits.time()) : 1;
  return std::max(seconds, 0.0) + PatienceFor(request.position());
}

grpc::Status DaemonStopping() { return {grpc::UNAVAILABLE, "the daemon is stopping"}; }

// A daemon that is stopping cuts a search short, and the next one should do it in full.
grpc::Status UnlessCutShort(const v1::SuggestMoveResponse& response, const grpc::Status& status) {
  if (!status.ok() || response.stop_reason() != v1::STOP_REASON_SHUTDOWN) return status;
  return DaemonStopping();
}

bool IsCutShort(const v1::BatchSuggestMovesResponse& result) {
  return result.response().stop_reason() == v1::STOP_REASON_SHUTDOWN ||
         result.error().code() == grpc::UNAVAILABLE;
}

class GrpcClient final : public Client {
 public:
  explicit GrpcClient(std::unique_ptr<Connection> opened)
      : connection_(std::move(opened)),
        rules_(connection_->channel()),
        suggestions_(connection_->channel()) {}

  const Connection& connection() const override { return *connection_; }

  absl::StatusOr<v1::ListGameTypesResponse> ListGameTypes() override {
    return connection_->Call(rules_, &v1::RulesService::Stub::ListGameTypes,
                             v1::ListGameTypesRequest(), kPatience);
  }

  absl::StatusOr<v1::Board> GetBoard(const v1::Rules& rules) override {
    v1::GetBoardRequest request;
    *request.mutable_rules() = rules;
    return connection_->Call(rules_, &v1::RulesService::Stub::GetBoard, request,
                             PatienceFor(request));
  }

  absl::StatusOr<v1::ListLegalMovesResponse> ListLegalMoves(const v1::Position& position,
                                                            Detail detail) override {
    v1::ListLegalMovesRequest request;
    request.set_brief(detail == Detail::kBrief);
    *request.mutable_position() = position;
    return connection_->Call(rules_, &v1::RulesService::Stub::ListLegalMoves, request,
                             PatienceFor(request));
  }

  absl::StatusOr<v1::ApplyMovesResponse> ApplyMoves(const v1::ApplyMovesRequest& request) override {
    return connection_->Call(rules_, &v1::RulesService::Stub::ApplyMoves, request,
                             PatienceFor(request));
  }

  absl::StatusOr<v1::BatchApplyMovesResponse> BatchApplyMoves(
      const v1::BatchApplyMovesRequest& request) override {
    v1::BatchApplyMovesResponse all;
    while (all.results_size() < request.requests_size()) {
      v1::BatchApplyMovesRequest some;
      some.set_allow_partial(true);
      size_t bytes = 0;
      for (int i = all.results_size(); i < request.requests_size(); ++i) {
        bytes += request.requests(i).ByteSizeLong();
        if (bytes > kBatchBytes && !some.requests().empty()) break;
        *some.add_requests() = request.requests(i);
      }
      BRETT_ASSIGN_OR_RETURN(v1::BatchApplyMovesResponse answered,
                             connection_->Call(rules_, &v1::RulesService::Stub::BatchApplyMoves,
                                               some, kPatience + PatienceFor(some)));
      if (answered.results().empty()) return absl::InternalError("the daemon answered no game");
      for (v1::ApplyMovesResult& result : *answered.mutable_results())
        *all.add_results() = std::move(result);
    }
    return all;
  }

  absl::StatusOr<v1::SuggestMoveResponse> Suggest(const v1::SuggestMoveRequest& request,
                                                  double patience) override {
    v1::SuggestMoveResponse response;
    const absl::Status status = connection_->Attempt(patience, [&](grpc::ClientContext& context) {
      const grpc::Status answered = suggestions_.SuggestMove(&context, request, &response);
      return UnlessCutShort(response, answered);
    });
    if (IsUnanswered(status)) return absl::DeadlineExceededError(status.message());
    BRETT_RETURN_IF_ERROR(status);
    return response;
  }

  absl::Status BatchSuggest(const v1::BatchSuggestMovesRequest& request, const OnResult& on_result,
                            const std::stop_token& stop) override {
    std::set<int> unanswered;
    for (int i = 0; i < request.requests_size(); ++i) unanswered.insert(unanswered.end(), i);
    const absl::Status status =
        connection_->Attempt(/*patience=*/0, [&](grpc::ClientContext& context) {
          const std::vector<int> places(unanswered.begin(), unanswered.end());
          v1::BatchSuggestMovesRequest rest;
          for (const int place : places) *rest.add_requests() = request.requests(place);
          const auto reader = suggestions_.BatchSuggestMoves(&context, rest);
          const std::stop_callback on_stop(stop, [&] { context.TryCancel(); });
          for (v1::BatchSuggestMovesResponse result; reader->Read(&result);) {
            const auto index = static_cast<size_t>(result.index());
            if (IsCutShort(result) || index >= places.size() ||
                unanswered.erase(places[index]) == 0)
              continue;
            result.set_index(places[index]);
            on_result(std::exchange(result, {}));
          }
          const grpc::Status ended = reader->Finish();
          if (stop.stop_requested() || unanswered.empty()) return grpc::Status::OK;
          return ended.ok() ? DaemonStopping() : ended;
        });
    return stop.stop_requested() ? absl::CancelledError() : status;
  }

  absl::StatusOr<v1::SuggestMoveResponse> Analyze(const v1::AnalyzePositionRequest& request,
                                                  const OnInterim& on_interim,
                                                  const std::stop_token& stop) override {
    v1::SuggestMoveResponse latest;
    BRETT_RETURN_IF_ERROR(
        connection_->Attempt(PatienceFor(request), [&](grpc::ClientContext& context) {
          if (stop.stop_requested() && latest.depth() > 0) return grpc::Status::OK;
          const auto reader = suggestions_.AnalyzePosition(&context, request);
          if (!reader->Read(&latest)) return reader->Finish();
          const std::stop_callback on_stop(stop, [&] { context.TryCancel(); });
          for (v1::SuggestMoveResponse next; !latest.final(); latest.Swap(&next)) {
            if (on_interim) on_interim(latest);
            if (!reader->Read(&next)) break;
          }
          const grpc::Status status = reader->Finish();
          return stop.stop_requested() ? grpc::Status::OK : UnlessCutShort(latest, status);
        }));
    return latest;
  }

  absl::Status Review(const v1::ReviewGameRequest& request, const OnReviewPart& on_part,
                      const std::stop_token& stop) override {
    int given = 0;
    bool is_stopped = false;
    const absl::Status status =
        connection_->Attempt(/*patience=*/0, [&](grpc::ClientContext& context) {
          const auto reader = suggestions_.ReviewGame(&context, request);
          const std::stop_callback on_stop(stop, [&] { context.TryCancel(); });
          for (v1::ReviewGameResponse part; reader->Read(&part);) {
            if (part.has_move() && part.move().number() <= given) continue;
            given = part.move().number();
            on_part(part);
          }
          const grpc::Status ended = reader->Finish();
          is_stopped = !ended.ok() && stop.stop_requested();
          return is_stopped ? grpc::Status::OK : ended;
        });
    return is_stopped ? absl::CancelledError() : status;
  }

 private:
  const std::unique_ptr<Connection> connection_;
  v1::RulesService::Stub rules_;
  v1::SuggestionService::Stub suggestions_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Client>> Client::Open(const ClientOptions& options) {
  BRETT_ASSIGN_OR_RETURN(auto opened, Connection::Open(options));
  return std::make_unique<GrpcClient>(std::move(opened));
}

absl::StatusOr<v1::ApplyMovesResponse> Client::ApplyMoves(const v1::Position& position) {
  v1::ApplyMovesRequest request;
  *request.mutable_position() = position;
  return ApplyMoves(request);
}

absl::StatusOr<v1::Rules> ParseRules(absl::string_view word, BoardFiles files) {
  BRETT_ASSIGN_OR_RETURN(const RulesWord parsed, ParseRulesWord(word, files));
  v1::Rules rules;
  rules.set_game_type(parsed.game_type.empty() ? games::kDefaultGame : parsed.game_type);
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

std::chrono::steady_clock::time_point LastMomentOn(const v1::Clock& clock) {
  // With less than this, a sound daemon might be given up, and many GUIs play on after the flag.
  constexpr double kShortest = 0.4;
  constexpr double kPatienceAtFlag = 2;
  constexpr double kTimeToTell = 0.05;
  const double left =
      SecondsOf(clock.remaining()) + (clock.moves_to_go() == 0 ? SecondsOf(clock.overtime()) : 0);
  const double seconds = left < kShortest ? kPatienceAtFlag : left - kTimeToTell;
  return std::chrono::steady_clock::now() + std::chrono::microseconds(std::llround(seconds * 1e6));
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

std::string JsonOf(const google::protobuf::Message& message) {
  if (std::optional<std::string> plain = WritePlainJson(message)) return *std::move(plain);
  std::string text;
  // Only a message with a type that the program lacks has no JSON form.
  return google::protobuf::util::MessageToJsonString(message, &text).ok() ? text : "{}";
}

google::protobuf::Duration DurationOf(double seconds) {
  return google::protobuf::util::TimeUtil::MicrosecondsToDuration(std::llround(seconds * 1e6));
}

double SecondsOf(const google::protobuf::Duration& duration) {
  return static_cast<double>(duration.seconds()) + duration.nanos() / 1e9;
}

}  // namespace brett::client
