#include "engine/othello/edge_stability.h"

namespace brett::othello {
namespace {

constexpr int EdgeIndex(int own, int other) { return kInBaseThree[own] + 2 * kInBaseThree[other]; }

constexpr int FlipsOnEdge(int mover, int opponent, int square) {
  int up = square << 1;
  int down = square >> 1;
  while ((up & opponent) != 0) up <<= 1;
  while ((down & opponent) != 0) down >>= 1;
  return ((up & mover) != 0 ? up - 2 * square : 0) | ((down & mover) != 0 ? square - 2 * down : 0);
}

}  // namespace

// Either player may get to any empty square, by way of the rest of the board. Fuller edges first.
constinit const std::array<uint8_t, 6561> kStableOnEdge = [] {
  std::array<uint8_t, 6561> table{};
  for (int filled = 255; filled > 0; --filled) {
    for (int own = filled; own > 0; own = (own - 1) & filled) {
      const int other = filled ^ own;
      int stable = own;
      for (int empties = 255 ^ filled; empties != 0; empties &= empties - 1) {
        const int square = empties & -empties;
        const int gained = FlipsOnEdge(own, other, square);
        const int lost = FlipsOnEdge(other, own, square);
        stable &= table[EdgeIndex(own | square | gained, other ^ gained)] &
                  table[EdgeIndex(own ^ lost, other | square | lost)];
      }
      table[EdgeIndex(own, other)] = static_cast<uint8_t>(stable);
    }
  }
  return table;
}();

}  // namespace brett::othello
