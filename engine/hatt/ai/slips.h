// Each side counts on the others to play as `greedy` on a few of their turns. Without that it would
// take every even risk, though most opponents can be beaten safely.
#pragma once

#include "engine/hatt/ai/evaluator.h"

namespace brett::hatt {

// The hope fades while nothing is captured, or all sides would wait for ever.
inline float SlipRateIn(const Position& position) {
  constexpr float kFirstRate = 0.07F;
  constexpr float kHopefulMoves = 180;
  const float hope = std::max(0.0F, 1 - static_cast<float>(position.quiet) / kHopefulMoves);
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
