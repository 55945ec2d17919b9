// The players' Canadian clocks, kept running between the controller's reports.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "adapters/session/lag_meter.h"
#include "brett/v1/suggestion_service.pb.h"

namespace brett::gtp {

// All times are in seconds.
class Clocks {
 public:
  // The arguments of time_settings and of time_left.
  void Configure(double main_time, double period, int period_moves);
  void Report(const std::string& colour, double time, int moves);

  void Restart() { running_.clear(); }
  void Charge(const std::string& colour, double time);

  // After a move that took `overhead` more than its search. `round_trip` is how long the controller
  // took from our answer to its report until it asked for the move.
  void NoteLag(double overhead, double round_trip);

  // None if time is unlimited.
  std::optional<v1::Clock> Of(const std::string& colour) const;

 private:
  struct Reading {
    double time = 0;
    int moves = 0;  // Left in the period; 0 in main time.
  };
  std::optional<Reading> Read(const std::string& colour) const;
  bool HasOvertime() const { return period_ > 0 && period_moves_ > 0; }
  bool IsUnlimited() const { return period_ > 0 && period_moves_ == 0; }

  std::optional<double> main_time_;
  double period_ = 0;
  int period_moves_ = 0;
  std::map<std::string, Reading> running_;
  session::LagMeter lag_;
};

}  // namespace brett::gtp
