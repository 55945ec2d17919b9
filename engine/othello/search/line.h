#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "engine/othello/board.h"

namespace brett::othello {

// The moves that a search expects, passes included.
class Line {
 public:
  Line() { moves_[0] = kNoMove; }  // Leaves the rest unset, since a search makes millions.
  void Clear() { size_ = 0; }
  void Assign(Square first, const Line& rest) {
    moves_[0] = static_cast<uint8_t>(first);
    std::copy(rest.begin(), rest.end(), moves_.begin() + 1);
    size_ = rest.size_ + 1;
  }
  void Assign(std::span<const Square> moves) {
    size_ = static_cast<int>(std::ranges::copy(moves, moves_.begin()).out - moves_.begin());
  }
  const uint8_t* begin() const { return moves_.data(); }
  const uint8_t* end() const { return moves_.data() + size_; }

 private:
  std::array<uint8_t, size_t{2} * kSquareCount> moves_;
  int size_ = 0;
};

}  // namespace brett::othello
