#include "engine/hatt/ai/endings.h"

#include <algorithm>

#include "engine/hatt/embedded.h"

namespace brett::hatt {

std::optional<int> EndingIndex::Of(const Position& position,
                                   const std::vector<Field>& fields) const {
  const Stacks& strong_stacks = position.stacks[strong];
  const Stacks& weak_stacks = position.stacks[weak];
  if (weak_stacks.size() != 1 || strong_stacks.empty() || strong_stacks.size() > 2 ||
      std::ranges::any_of(strong_stacks, &Stack::IsTower)) {
    return std::nullopt;
  }
  // The strong side has one hat; or one, and another held prisoner; or two.
  int arrangement = fields[strong_stacks[0].field];
  if (weak_stacks[0].IsTower()) {
    if (strong_stacks.size() != 1 || weak_stacks[0].under != Hats::One(strong)) return std::nullopt;
    arrangement += field_count;
  } else if (strong_stacks.size() == 2) {
    const auto [low, high] = std::minmax({arrangement, fields[strong_stacks[1].field]});
    arrangement = 2 * field_count + high * (high + 1) / 2 + low;
  }
  return (arrangement * field_count + fields[weak_stacks[0].field]) * 2 +
         (position.mover == strong ? 0 : 1);
}

std::optional<Shares> LookUpEnding(const Setup& setup, const Position& position) {
  if (position.FreeHats(setup.colours) > 3 || QuietLimitIn(setup, position) > 0)
    return std::nullopt;
  // Only what the tables allow for is carried over, so any new option rules them out.
  const Setup solved = {.board = setup.board,
                        .colours = setup.colours,
                        .first = setup.first,
                        .hats = setup.hats,
                        .sweep = setup.sweep,
                        .lap = setup.lap && setup.hats == 1,
                        .people = setup.people};
  if (setup != solved || setup.board->fingerprint() != Board::Standard()->fingerprint())
    return std::nullopt;
  // Look for a symmetry that takes the colours on the board to those of a table.
  for (const Symmetry& symmetry : Board::Standard()->symmetries()) {
    const auto before = [&](int image) {
      return static_cast<int>(std::ranges::find(symmetry.colours, image) -
                              symmetry.colours.begin());
    };
    for (size_t table = 0; table < kEndingKinds.size(); ++table) {
      const EndingKind& kind = kEndingKinds[table];
      const EndingIndex index = {setup.board->field_count(), before(kind.strong),
                                 before(kind.weak)};
      if (kind.sweep != setup.sweep ||
          position.FreeHats(~Only(index.strong) & ~Only(index.weak)) > 0) {
        continue;
      }
      if (const std::optional<int> place = index.Of(position, symmetry.fields)) {
        Shares shares{};
        shares[index.strong] =
            static_cast<float>(BuiltInEndings()[table * index.Size() + *place]) / kEndingScale;
        shares[index.weak] = 1 - shares[index.strong];
        return shares;
      }
    }
  }
  return std::nullopt;
}

}  // namespace brett::hatt
