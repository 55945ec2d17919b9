#pragma once

#include "engine/othello/board.h"

namespace brett::othello {

// The mover's expected final margin, in sixteenths of a disc.
using Score = int;

inline constexpr int kDiscBits = 4;
inline constexpr Score kDisc = 1 << kDiscBits;
inline constexpr Score kMaxScore = kSquareCount * kDisc;
inline constexpr Score kInfinity = kMaxScore + 1;

// Rounds down, negative scores too.
constexpr int WholeDiscs(Score score) { return score >> kDiscBits; }

}  // namespace brett::othello
