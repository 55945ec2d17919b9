// Elo, intervals and the sequential test. Each works on sets of games, not single ones, since the
// games of a set share an opening and are not independent.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "absl/status/statusor.h"

namespace brett::match {

// A 95% interval.
struct Estimate {
  double value = 0;
  double low = 0;
  double high = 0;
};

// The mean of scores from 0 to 1.
class MeanScore {
 public:
  void Add(double score, int64_t times = 1);
  int64_t count() const { return count_; }

  Estimate Share() const;
  // Finite even after a clean sweep.
  Estimate Elo() const;

 private:
  int64_t count_ = 0;
  double sum_ = 0;
  double sum_of_squares_ = 0;
};

// How many pairs of games gave 0, 1/2, 1, 3/2 and 2 points.
using Pentanomial = std::array<int64_t, 5>;

// Decides between "the first engine leads by elo0" and "by elo1", in logistic Elo.
struct SprtBounds {
  double elo0 = 0;
  double elo1 = 0;
  double alpha = 0.05;  // The chance of accepting elo1 when elo0 is true.
  double beta = 0.05;   // The reverse.

  // "ELO0,ELO1" or "ELO0,ELO1,ALPHA,BETA".
  static absl::StatusOr<SprtBounds> Parse(absl::string_view text);
  absl::Status Validate() const;

  double LogLikelihoodRatio(const Pentanomial& pairs) const;
  double Lower() const;
  double Upper() const;
  // True for elo1 and false for elo0; none while the test goes on.
  std::optional<bool> Verdict(double log_likelihood_ratio) const;
};

}  // namespace brett::match
