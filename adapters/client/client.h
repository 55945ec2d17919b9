// The adapters' connection to a daemon, in this process or elsewhere.
#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <stop_token>

#include "absl/status/statusor.h"
#include "adapters/client/options.h"
#include "base/rules_word.h"
#include "brett/v1/rules_service.pb.h"
#include "brett/v1/suggestion_service.pb.h"

namespace brett::client {

class Connection;

// A candidate count that leaves no move out.
inline constexpr int kAllMoves = 1024;

// A brief listing has no piles, so no board can be drawn from it.
enum class Detail { kBrief, kFull };

// Every call is stateless, so each is tried again if a remote daemon is busy or restarts.
// Thread-safe.
class Client {
 public:
  using OnInterim = std::function<void(const v1::SuggestMoveResponse&)>;

  // Starts a daemon if `options` names no server. A server is not contacted until the first call.
  static absl::StatusOr<std::unique_ptr<Client>> Open(const ClientOptions& options);

  virtual ~Client() = default;

  // For the calls that are not here.
  virtual const Connection& connection() const = 0;

  virtual absl::StatusOr<v1::ListGameTypesResponse> ListGameTypes() = 0;
  virtual absl::StatusOr<v1::Board> GetBoard(const v1::Rules& rules) = 0;
  virtual absl::StatusOr<v1::ListLegalMovesResponse> ListLegalMoves(const v1::Position& position,
                                                                    Detail detail) = 0;
  virtual absl::StatusOr<v1::ApplyMovesResponse> ApplyMoves(
      const v1::ApplyMovesRequest& request) = 0;
  absl::StatusOr<v1::ApplyMovesResponse> ApplyMoves(const v1::Position& position);
  virtual absl::StatusOr<v1::BatchApplyMovesResponse> BatchApplyMoves(
      const v1::BatchApplyMovesRequest& request) = 0;

  // A remote daemon that has not answered after `patience` seconds is DEADLINE_EXCEEDED.
  virtual absl::StatusOr<v1::SuggestMoveResponse> Suggest(const v1::SuggestMoveRequest& request,
                                                          double patience) = 0;

  // Gives `on_result` one result for each request, as they finish, also if the daemon restarts.
  // UNIMPLEMENTED from a daemon that is too old for this, and CANCELLED if stopped.
  using OnResult = std::function<void(v1::BatchSuggestMovesResponse)>;
  virtual absl::Status BatchSuggest(const v1::BatchSuggestMovesRequest& request,
                                    const OnResult& on_result, const std::stop_token& stop) = 0;

  // Searches until the final result or until `stop` is requested: then it gives the latest interim
  // result, waiting for the first if need be. Its deadline follows from the request's limits.
  virtual absl::StatusOr<v1::SuggestMoveResponse> Analyze(const v1::AnalyzePositionRequest& request,
                                                          const OnInterim& on_interim,
                                                          const std::stop_token& stop) = 0;

  // Gives `on_part` each message once, also if the daemon restarts. CANCELLED if stopped.
  using OnReviewPart = std::function<void(const v1::ReviewGameResponse&)>;
  virtual absl::Status Review(const v1::ReviewGameRequest& request, const OnReviewPart& on_part,
                              const std::stop_token& stop) = 0;
};

// The player's only move, if that is a pass; otherwise null.
inline const std::string* ForcedPass(const v1::ListLegalMovesResponse& listing) {
  const bool must_pass =
      listing.moves_size() == 1 && listing.moves(0).kind() == v1::ACTION_KIND_PASS;
  return must_pass ? &listing.moves(0).move() : nullptr;
}

// Rules from their one-word form.
absl::StatusOr<v1::Rules> ParseRules(absl::string_view word, BoardFiles files = BoardFiles::kRead);

// A GUI may hang on a search that fails, so a wrong level must fail before the game. It may be a
// level of any game.
absl::Status CheckLevel(Client& daemon, const std::string& wanted);

// When a move on this clock must be given up, for the error to come before the flag.
std::chrono::steady_clock::time_point LastMomentOn(const v1::Clock& clock);

v1::Limits LimitsFor(const SearchOptions& options);

// A request with the user's limits and seed, for the start of the default game.
v1::AnalyzePositionRequest RequestFor(const SearchOptions& options);

// Protobuf's JSON, on one line.
std::string JsonOf(const google::protobuf::Message& message);

google::protobuf::Duration DurationOf(double seconds);
double SecondsOf(const google::protobuf::Duration& duration);

}  // namespace brett::client
