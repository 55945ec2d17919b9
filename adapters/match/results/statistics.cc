#include "adapters/match/results/statistics.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "base/status.h"
#include "base/text.h"

namespace brett::match {
namespace {

constexpr double kNormal975 = 1.959964;
constexpr double kMaxSprtElo = 1000;

double ScoreAt(double elo) { return 1 / (1 + std::pow(10, -elo / 400)); }

// The log-likelihood, up to a constant, of the likeliest distribution whose mean score is `mean`.
// That distribution is counts[i] / (1 + tilt * (score[i] - mean)) for one tilt, found by bisection.
double LogLikelihood(const Pentanomial& pairs, double mean) {
  const auto sum = [&](double tilt, auto term) {
    double total = 0;
    for (size_t i = 0; i < pairs.size(); ++i) {
      // A result not yet seen must stay possible.
      const double count = std::max(static_cast<double>(pairs[i]), 1e-3);
      const double excess = static_cast<double>(i) / 4 - mean;
      total += count * term(excess, 1 + tilt * excess);
    }
    return total;
  };
  double low = -1 / (1 - mean);
  double high = 1 / mean;
  for (int step = 0; step < 48; ++step) {
    const double tilt = (low + high) / 2;
    (sum(tilt, std::divides()) > 0 ? low : high) = tilt;
  }
  return -sum((low + high) / 2,
              [](double /*excess*/, double divisor) { return std::log(divisor); });
}

}  // namespace

void MeanScore::Add(double score, int64_t times) {
  count_ += times;
  sum_ += score * static_cast<double>(times);
  sum_of_squares_ += score * score * static_cast<double>(times);
}

Estimate MeanScore::Share() const {
  if (count_ == 0) return {0.5, 0, 1};
  const auto count = static_cast<double>(count_);
  const double mean = sum_ / count;
  const double variance = sum_of_squares_ / count - mean * mean;
  // Identical results prove no certainty: up to 3 in `count` sets might have gone otherwise.
  if (variance < 1e-12) {
    const double other = std::min(3 / count, 1.0);
    return {mean, mean * (1 - other), mean * (1 - other) + other};
  }
  const double margin = kNormal975 * std::sqrt(variance / count);
  return {mean, std::max(mean - margin, 0.0), std::min(mean + margin, 1.0)};
}

Estimate MeanScore::Elo() const {
  // No score counts as nearer to 0 or 1 than one more pair, with a draw in it, would make it.
  const double least = 1 / (4 * (static_cast<double>(count_) + 1));
  const auto elo = [&](double score) {
    score = std::clamp(score, least, 1 - least);
    return 400 * std::log10(score / (1 - score));
  };
  const Estimate share = Share();
  return {elo(share.value), elo(share.low), elo(share.high)};
}

absl::StatusOr<SprtBounds> SprtBounds::Parse(absl::string_view text) {
  const std::vector<absl::string_view> parts = absl::StrSplit(text, ',');
  SprtBounds bounds;
  const std::array numbers = {&bounds.elo0, &bounds.elo1, &bounds.alpha, &bounds.beta};
  bool is_readable = parts.size() == 2 || parts.size() == 4;
  for (size_t i = 0; is_readable && i < parts.size(); ++i)
    is_readable = absl::SimpleAtod(parts[i], numbers[i]);
  if (!is_readable) return Invalid(Quote(text), " is not ELO0,ELO1 or ELO0,ELO1,ALPHA,BETA");
  return bounds;
}

absl::Status SprtBounds::Validate() const {
  if (-kMaxSprtElo <= elo0 && elo0 < elo1 && elo1 <= kMaxSprtElo && alpha > 0 && alpha < 0.5 &&
      beta > 0 && beta < 0.5) {
    return absl::OkStatus();
  }
  return Invalid(
      "an SPRT needs ELO0 below ELO1, both within 1000, and error rates between 0 and 0.5");
}

double SprtBounds::LogLikelihoodRatio(const Pentanomial& pairs) const {
  return LogLikelihood(pairs, ScoreAt(elo1)) - LogLikelihood(pairs, ScoreAt(elo0));
}

double SprtBounds::Lower() const { return std::log(beta / (1 - alpha)); }

double SprtBounds::Upper() const { return std::log((1 - beta) / alpha); }

std::optional<bool> SprtBounds::Verdict(double log_likelihood_ratio) const {
  if (log_likelihood_ratio >= Upper()) return true;
  if (log_likelihood_ratio <= Lower()) return false;
  return std::nullopt;
}

}  // namespace brett::match
