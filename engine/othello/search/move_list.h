// Moves waiting to be searched, most promising first.
#pragma once

#include <array>
#include <utility>

#include "engine/othello/kernels/kernels.h"

BRETT_TARGET_BEGIN
namespace brett::othello::BRETT_TARGET {

class MoveList {
 public:
  struct Move {
    Bitboard flips;
    Square square;
    int cost;
  };

  void Add(Move move) { moves_[size_++] = move; }
  bool empty() const { return size_ == 0; }
  Move* begin() { return moves_.data(); }
  Move* end() { return moves_.data() + size_; }

  // Picking one at a time beats sorting, since most nodes need only the first.
  Move TakeCheapest() {
    int cheapest = 0;
    for (int i = 1; i < size_; ++i) {
      if (moves_[i].cost < moves_[cheapest].cost) cheapest = i;
    }
    const Move move = moves_[cheapest];
    moves_[cheapest] = moves_[--size_];
    return move;
  }

 private:
  std::array<Move, kSquareCount> moves_;
  int size_ = 0;
};

inline constexpr int kCostPerReply = 16;

// How much room a move leaves the opponent, who is the mover on `after`. Few replies make a small
// tree, and are usually good play as well.
inline int MobilityCost(Board after) {
  const Bitboard replies = LegalMoves(after);
  const Bitboard later_replies = Surroundings(after.opponent) & after.Empties();
  return kCostPerReply * (Count(replies) + Count(replies & kCorners)) +
         kCostPerReply / 4 * Count(later_replies) -
         kCostPerReply * Count(after.opponent & kCorners);
}

}  // namespace brett::othello::BRETT_TARGET
BRETT_TARGET_END
