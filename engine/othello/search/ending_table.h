// Remembers the solver's results for one thread. They are so many, and so cheap to find again, that
// a table small enough for the CPU's cache serves better than the shared one.
#pragma once

#include <array>
#include <cstdint>

#include "engine/othello/board.h"

namespace brett::othello {

class EndingTable {
 public:
  struct [[gnu::packed]] Entry {
    Bitboard mover;
    Bitboard opponent;
    int8_t lower;  // In whole discs.
    int8_t upper;

    bool Holds(Board board) const {
      return ((mover ^ board.mover) | (opponent ^ board.opponent)) == 0;
    }
  };

  Entry& PlaceOf(Board board) {
    const uint64_t hash = board.mover * 0xd1342543de82ef95 + board.opponent * 0xaf251af3b0f025b5;
    return entries_[hash >> (64 - kIndexBits)];
  }

 private:
  static constexpr int kIndexBits = 12;

  std::array<Entry, 1 << kIndexBits> entries_{};
};

}  // namespace brett::othello
