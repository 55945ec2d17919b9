// A shallow search takes the best of a few noisy scores, so the network's score for the node itself
// still has something to add. A selective search blends the two.
#pragma once

#include <algorithm>
#include <array>

#include "engine/othello/score.h"

namespace brett::othello {

// A wipe-out is no estimate, and stays as it is.
class Blend {
 public:
  // A deeper search gains nothing by it.
  static constexpr int kDeepest = 4;

  // `depth` is from 1 to kDeepest.
  constexpr Blend(Score eval, int depth) : eval_(eval), search_share_(kSearchShares[depth - 1]) {}

  constexpr Score With(Score searched) const {
    if (searched <= -kMaxScore || searched >= kMaxScore) return searched;
    return eval_ + (((searched - eval_) * search_share_ + kWhole / 2) >> kShareBits);
  }

  // What the search must exceed for the blend to exceed `alpha`.
  constexpr Score BarFor(Score alpha) const {
    if (alpha < -kMaxScore || alpha >= kMaxScore) return alpha;
    // The offset keeps the dividend positive, so that the division rounds down.
    constexpr Score kOffset = 4 * kMaxScore;
    const int most = (alpha - eval_) * kWhole + kWhole / 2 - 1 + kOffset * search_share_;
    return std::clamp(eval_ + most / search_share_ - kOffset, -kMaxScore, kMaxScore - 1);
  }

 private:
  static constexpr int kShareBits = 7;
  static constexpr int kWhole = 1 << kShareBits;
  static constexpr std::array<int, kDeepest> kSearchShares = {91, 105, 112, 119};

  Score eval_;
  int search_share_;
};

}  // namespace brett::othello
