#include "engine/hatt/ai/evaluator.h"

#include <algorithm>

#include "engine/hatt/ai/endings.h"
#include "engine/hatt/rules/moves.h"

namespace brett::hatt {
namespace {

// e^x for x <= 0, closely enough. Unlike std::exp it gives the same bits on every CPU.
float Exponential(float x) {
  const double small = std::max(x, -30.0F) / 256.0;
  double power = 1 + small * (1 + small * (0.5 + small / 6));
  for (int squaring = 0; squaring < 8; ++squaring) power *= power;
  return static_cast<float>(power);
}

}  // namespace

std::array<float, kColourCount> Softmax(const Activations& activations, int side_count) {
  const float* logits = activations.logits.data();
  const float highest = *std::max_element(logits, logits + side_count);
  std::array<float, kColourCount> chances{};
  float sum = 0;
  for (int seat = 0; seat < side_count; ++seat)
    sum += chances[seat] = Exponential(logits[seat] - highest);
  for (float& chance : chances) chance /= sum;
  return chances;
}

Shares Evaluator::Evaluate(const Setup& setup, const Position& position, ColourSet hero) const {
  if (position.IsOver()) return FinalShares(setup, position);
  if (const std::optional<Shares> solved = LookUpEnding(setup, position)) return *solved;

  const Seating seating = SeatingOf(setup, position);
  Activations activations;
  forward_(network_, FeaturesOf(setup, position, seating, hero), activations);
  const std::array<float, kColourCount> chances = Softmax(activations, seating.side_count);
  Shares shares{};
  for (int seat = 0; seat < seating.count; ++seat) {
    const int colour = seating.colours[seat];
    if (Has(position.resigned, colour)) continue;
    const bool has_partner = setup.teams && (setup.SideOf(colour) & position.resigned) == 0;
    shares[colour] = chances[seat % seating.side_count] / (has_partner ? 2.0F : 1.0F);
  }
  return shares;
}

}  // namespace brett::hatt
