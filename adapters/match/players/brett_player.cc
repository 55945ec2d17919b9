#include <utility>

#include "adapters/match/players/player.h"
#include "base/status.h"

namespace brett::match {
namespace {

// So that a remote daemon's deadline never cuts a search that would have been in time.
constexpr double kDeadlineSlack = 0.2;
constexpr double kLocalLag = 0.001;

class BrettPlayer final : public Player {
 public:
  BrettPlayer(const EngineSpec& spec, client::Client& daemon, std::string context_id)
      : spec_(spec), daemon_(daemon) {
    *request_.mutable_limits() = client::LimitsFor(spec.brett.search);
    request_.set_context_id(std::move(context_id));
  }

  absl::Status NewGame(const GameRules& game, int64_t seed) override {
    *request_.mutable_position()->mutable_rules() = game.rules;
    request_.set_seed(seed);
    if (std::exchange(is_tried_, true)) return absl::OkStatus();
    // An unknown level or an absent daemon should show before the first game, not as its result.
    v1::SuggestMoveRequest trial = request_;
    trial.mutable_limits()->set_depth(1);
    return daemon_.Suggest(trial, spec_.stall_seconds).status();
  }

  absl::Status CatchUp(const Turn& turn) override {
    request_.mutable_position()->set_start(turn.listing.state().text());
    if (turn.clock) {
      v1::Clock& clock = *request_.mutable_limits()->mutable_clock();
      *clock.mutable_remaining() = client::DurationOf(*turn.clock);
      *clock.mutable_increment() = client::DurationOf(spec_.clock->increment);
      if (spec_.brett.server.empty()) *clock.mutable_lag() = client::DurationOf(kLocalLag);
    }
    return absl::OkStatus();
  }

  absl::StatusOr<std::string> Choose(const Turn& /*turn*/, double seconds_allowed) override {
    BRETT_ASSIGN_OR_RETURN(const v1::SuggestMoveResponse response,
                           daemon_.Suggest(request_, seconds_allowed + kDeadlineSlack));
    cpu_seconds_ += client::SecondsOf(response.cpu_time());
    return response.candidates().empty() ? "" : response.candidates(0).move();
  }

  double CpuSeconds() const override { return cpu_seconds_; }

 private:
  const EngineSpec& spec_;
  client::Client& daemon_;
  v1::SuggestMoveRequest request_;
  bool is_tried_ = false;
  double cpu_seconds_ = 0;
};

}  // namespace

std::unique_ptr<Player> NewBrettPlayer(const EngineSpec& spec, client::Client& daemon,
                                       std::string context_id) {
  return std::make_unique<BrettPlayer>(spec, daemon, std::move(context_id));
}

}  // namespace brett::match
