// Moves waiting to be searched, cheapest first.
#pragma once

#include <algorithm>
#include <array>

#include "engine/othello/search/node.h"

BRETT_TARGET_BEGIN
namespace brett::othello::BRETT_TARGET {

class MoveList {
 public:
  // Sets up the position after each of `moves`, of which there is at least one, but evaluates none.
  [[gnu::always_inline]] MoveList(SearchContext& context, Board board, Bitboard moves,
                                  bool with_keys)
      : size_(Count(moves)), waiting_(size_) {
    Child* child = children_.data();
    for (const Square move : Squares(moves)) {
      const Board next = board.After(move, Flips(board, move));
      if (with_keys) child->key = context.table.KeyOf(next);
      child->move = move;
      SetUp(context, next, child++->node);
    }
  }

  Child* begin() { return children_.data(); }
  Child* end() { return children_.data() + size_; }
  int size() const { return size_; }
  bool empty() const { return waiting_ == 0; }

  // Before any move is taken.
  void SetCost(const Child& child, int cost) {
    const int index = static_cast<int>(&child - children_.data());
    order_[index] = cost * kSquareCount + index;
  }

  // Picking one at a time beats sorting, since most nodes need only the first.
  const Child& TakeCheapest() {
    int least = order_[0];
    for (int i = 1; i < size_; ++i) least = std::min(least, order_[i]);
    latest_ = least;
    order_[least & (kSquareCount - 1)] = kTaken;
    --waiting_;
    return children_[least & (kSquareCount - 1)];
  }

  // Returns the move just taken to the list, behind all with a smaller `crowd`, unless it has
  // waited there already.
  bool PutOff(int crowd) {
    const int rise = std::min(crowd, kLargestCrowd) - (latest_ + kPerCrowd / 2) / kPerCrowd;
    if (rise <= 0) return false;
    order_[latest_ & (kSquareCount - 1)] = latest_ + rise * kPerCrowd;
    ++waiting_;
    return true;
  }

 private:
  static constexpr int kPerCrowd = 1 << 25;
  static constexpr int kLargestCrowd = 32;
  static constexpr int kTaken = INT32_MAX;

  std::array<Child, kSquareCount> children_;
  std::array<int, kSquareCount> order_;  // A cost, with the child's index in its lowest bits.
  int size_;
  int waiting_;
  int latest_ = 0;
};

}  // namespace brett::othello::BRETT_TARGET
BRETT_TARGET_END
