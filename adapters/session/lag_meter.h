// Learns what a move costs on a controller's clock besides the search.
#pragma once

#include <algorithm>
#include <optional>

namespace brett::session {

// All times are in seconds.
class LagMeter {
 public:
  // One slow move raises the estimate at once, and quick ones lower it slowly.
  void Note(double lag) {
    constexpr double kMargin = 0.002;
    constexpr double kMostBelieved = 1;  // More is a pause, such as a person's, and no lag.
    const double padded = std::clamp(lag, 0.0, kMostBelieved) + kMargin;
    estimate_ = std::max(padded, (padded + 3 * estimate_.value_or(padded)) / 4);
  }

  // None before the first note.
  std::optional<double> estimate() const { return estimate_; }

 private:
  std::optional<double> estimate_;
};

}  // namespace brett::session
