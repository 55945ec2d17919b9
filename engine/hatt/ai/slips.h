// Each side counts on the others to play as `greedy` on a few of their turns. Without that it would
// take every even risk, though most opponents can be beaten safely.
#pragma once

#include "engine/hatt/ai/evaluator.h"

namespace brett::hatt {

// The hope fades while nothing is captured, or all sides would wait for ever. It fades sooner with
// more than two sides, whose games are long anyway.
inline float SlipRateIn(const Setup& setup, const Position& position) {
  constexpr float kFirstRate = 0.09F;
  const float hopeful_moves = HasTwoSides(setup) ? 360 : 180;
  const float hope = std::max(0.0F, 1 - static_cast<float>(position.quiet) / hopeful_moves);
  return kFirstRate * hope * hope * hope;
}

// What it brings the others if `mover` slips. The mover does not expect to, and the chances are
// those of play without slips.
inline Prospect GainFromSlip(const Setup& setup, int mover, const Prospect& meant,
                             const Prospect& slip) {
  Prospect gain;
  for (int colour = 0; colour < kColourCount; ++colour) {
    if (Has(setup.OpponentsOf(mover), colour))
      gain.values[colour] = slip.values[colour] - meant.values[colour];
  }
  return gain;
}

}  // namespace brett::hatt
