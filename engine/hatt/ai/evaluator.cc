#include "engine/hatt/ai/evaluator.h"

#include <algorithm>

#include "engine/hatt/rules/moves.h"

namespace brett::hatt {
namespace {

// e^x, closely enough. Unlike std::exp it gives the same bits on every CPU.
void Exponentiate(Outputs& numbers) {
  for (float& x : numbers) {
    const float small = std::min(std::max(x, -24.0F), 24.0F) / 64;
    x = 1 + small * (1 + small * (0.5F + small * (1.0F / 6 + small * (1.0F / 24))));
  }
  for (int squaring = 0; squaring < 6; ++squaring) {
    for (float& x : numbers) x *= x;
  }
}

Prospect FinalProspect(const Setup& setup, const Position& position) {
  Prospect prospect = {.chances = FinalShares(setup, position)};
  for (int colour = 0; colour < kColourCount; ++colour) {
    prospect.values[colour] = ShareOf(prospect.chances, setup.SideOf(colour));
  }
  return prospect;
}

}  // namespace

Outputs OutputsOf(const Activations& activations, int side_count) {
  const float* logits = activations.logits.data();
  const float* chance_logits = logits + kFirstChanceOutput;
  const float highest = *std::max_element(chance_logits, chance_logits + side_count);
  Outputs outputs;
  for (int seat = 0; seat < kColourCount; ++seat) {
    outputs[seat] = -logits[seat];
    outputs[kFirstChanceOutput + seat] = chance_logits[seat] - highest;
  }
  Exponentiate(outputs);
  float sum = 0;
  for (int seat = 0; seat < side_count; ++seat) sum += outputs[kFirstChanceOutput + seat];
  for (int seat = 0; seat < kColourCount; ++seat) {
    outputs[seat] = 1 / (1 + outputs[seat]);
    outputs[kFirstChanceOutput + seat] /= sum;
  }
  return outputs;
}

Prospect Evaluator::Evaluate(const Setup& setup, const Position& position, int patience) const {
  if (position.IsOver()) return FinalProspect(setup, position);
  const Seating seating = SeatingOf(setup, position);
  Inputs inputs;
  Activations activations;
  path_->describe(setup, position, seating, patience, inputs);
  path_->run(weights_->networks[NetworkFor(setup, seating.count, patience)], inputs, activations);
  const Outputs outputs = OutputsOf(activations, seating.side_count);

  Prospect prospect;
  for (int seat = 0; seat < seating.count; ++seat) {
    const int colour = seating.colours[seat];
    const int side = setup.teams ? seat % 2 : seat;
    const float chance = outputs[kFirstChanceOutput + side];
    prospect.values[colour] = weights_->has_values ? outputs[side] : chance;
    if (Has(position.resigned, colour)) continue;
    const bool has_partner = setup.teams && (setup.SideOf(colour) & position.resigned) == 0;
    prospect.chances[colour] = has_partner ? chance / 2 : chance;
  }
  return prospect;
}

}  // namespace brett::hatt
