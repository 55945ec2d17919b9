#include "engine/othello/eval/patterns.h"

namespace brett::othello {
namespace {

template <int kStates>
constexpr CodesByRow<kStates> TabulateCodes() {
  CodesByRow<kStates> table{};
  for (int index = 0; index < kPatternCount<kStates>; ++index) {
    const Pattern& pattern = kPatterns<kStates>[index];
    for (int digit = 0; digit < pattern.shape.size(); ++digit) {
      const Square square = pattern.shape.At(digit, pattern.symmetry);
      const int column = 1 << (square % 8);
      const int value = pattern.shape.PlaceValue(digit);
      for (int columns = column; columns < 256; columns = (columns + 1) | column) {
        table[square / 8][columns][index] += value;
      }
    }
  }
  return table;
}

}  // namespace

alignas(64) constinit const CodesByRow<kDiscStates> kDiscCodesByRow = TabulateCodes<kDiscStates>();
constinit const CodesByRow<kAccessStates> kAccessCodesByRow = TabulateCodes<kAccessStates>();

}  // namespace brett::othello
