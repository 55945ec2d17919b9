#pragma once

#include <array>
#include <span>

namespace brett::othello {

// The mean of a positive quantity, as the exponential of a weighted sum of terms.
class Curve {
 public:
  static constexpr int kTermCount = 6;
  using Terms = std::array<double, kTermCount>;  // The first is always 1.

  struct Point {
    Terms terms;
    double value;
  };

  // A gamma regression. With few points, the curve stays near the constant `prior`.
  Curve(std::span<const Point> points, double prior);

  double At(const Terms& terms) const;

 private:
  Terms weights_{};
};

}  // namespace brett::othello
