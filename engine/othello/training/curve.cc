#include "engine/othello/training/curve.h"

#include <cmath>
#include <numeric>

namespace brett::othello {

Curve::Curve(std::span<const Point> points, double prior) {
  constexpr int kRounds = 400;
  constexpr double kPull = 0.5;  // Towards the prior, in points.
  const Terms prior_weights = {std::log(prior)};
  weights_ = prior_weights;
  // One weight at a time takes a Newton step, which needs no matrix.
  for (int round = 0; round < kRounds; ++round) {
    for (int term = 0; term < kTermCount; ++term) {
      double slope = kPull * (prior_weights[term] - weights_[term]);
      double curvature = kPull;
      for (const Point& point : points) {
        slope += point.terms[term] * (point.value / At(point.terms) - 1);
        curvature += point.terms[term] * point.terms[term];
      }
      weights_[term] += std::fmin(slope / curvature, 1);
    }
  }
}

double Curve::At(const Terms& terms) const {
  return std::exp(std::inner_product(terms.begin(), terms.end(), weights_.begin(), 0.0));
}

}  // namespace brett::othello
