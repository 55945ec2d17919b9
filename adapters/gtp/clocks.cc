#include "adapters/gtp/clocks.h"

#include <algorithm>
#include <cmath>

#include "adapters/client/client.h"

namespace brett::gtp {
namespace {

// Quarry rounds to the nearest second, so a whole number may promise this much that is not there.
constexpr double kRounding = 0.5;
// What the controller's clock may count for each move beyond what we can see.
constexpr double kUnseenLag = 0.03;
// GTP allows far more than the API does.
constexpr double kMaxSeconds = 24 * 60 * 60;
constexpr int kMaxMoves = 10'000;

}  // namespace

void Clocks::Configure(double main_time, double period, int period_moves) {
  main_time_ = std::min(main_time, kMaxSeconds);
  period_ = std::min(period, kMaxSeconds);
  period_moves_ = std::min(period_moves, kMaxMoves);
  Restart();
}

void Clocks::Report(const std::string& colour, double time, int moves) {
  if (time == std::floor(time)) time -= kRounding;
  running_[colour] = {std::clamp(time, 0.0, kMaxSeconds), std::min(moves, kMaxMoves)};
}

std::optional<Clocks::Reading> Clocks::Read(const std::string& colour) const {
  if (IsUnlimited()) return std::nullopt;
  if (const auto found = running_.find(colour); found != running_.end()) return found->second;
  if (!main_time_) return std::nullopt;
  return Reading{.time = *main_time_};
}

void Clocks::Charge(const std::string& colour, double time) {
  std::optional<Reading> reading = Read(colour);
  if (!reading) return;
  reading->time -= time + kUnseenLag;
  if (HasOvertime() && reading->moves == 0 && reading->time <= 0) {
    *reading = {period_ + reading->time, period_moves_};
  }
  if (reading->moves > 0 && --reading->moves == 0 && HasOvertime()) {
    *reading = {period_, period_moves_};
  }
  running_[colour] = *reading;
}

void Clocks::NoteLag(double overhead, double round_trip) {
  // A controller may have its clock running while it sends the last move and the report too.
  lag_.Note(overhead + 3 * round_trip);
}

std::optional<v1::Clock> Clocks::Of(const std::string& colour) const {
  const std::optional<Reading> reading = Read(colour);
  if (!reading) return std::nullopt;
  v1::Clock clock;
  *clock.mutable_remaining() = client::DurationOf(reading->time);
  clock.set_moves_to_go(reading->moves);
  if (lag_.estimate()) *clock.mutable_lag() = client::DurationOf(*lag_.estimate());
  if (HasOvertime()) {
    *clock.mutable_overtime() = client::DurationOf(period_);
    clock.set_overtime_moves(period_moves_);
  }
  return clock;
}

}  // namespace brett::gtp
