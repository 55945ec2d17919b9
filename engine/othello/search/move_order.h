// In which order moves are searched, and how much effort goes into finding that order.
#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "engine/othello/kernels/solver_cost.h"
#include "engine/othello/search/node.h"

BRETT_TARGET_BEGIN
namespace brett::othello::BRETT_TARGET {

inline constexpr int kFirstCost = -(1 << 17);

// Few replies make a small tree, and each further one matters less.
inline int MobilityCost(Bitboard replies) {
  static constexpr std::array<int, 17> kBySize = {0,   30,  62,  88,  108, 125, 140, 153, 164,
                                                  174, 183, 192, 200, 207, 214, 220, 226};
  return kBySize[std::min(Count(replies), 16)];
}

inline int MidgameCost(const Child& child) {
  return 16 * child.estimate + 11 * MobilityCost(child.node.moves);
}

// A solve wants the smallest tree that refutes, more than the best move. So a move's value counts
// most where it decides whether the move exceeds `alpha`. The weights are fitted as SolverCost's.
inline int SolvingCost(const Node& parent, const Child& child, Score alpha) {
  const Node& node = child.node;
  const Score shortfall = child.estimate + alpha;
  const int risk = 5 * shortfall + 9 * std::max(0, shortfall + 16 * kDisc) +
                   6 * std::max(0, shortfall * kUsualDoubt / node.doubt + 4 * kDisc);
  const Bitboard empties = node.board.Empties();
  const int replies = 26 * MobilityCost(node.moves) + 256 * Count(node.moves & ~parent.replies) -
                      190 * Count(Bit(child.move) & parent.replies) +
                      120 * Count(Beside(node.board.opponent) & empties);
  const int regions = 54 * Count(empties & QuadrantOf(child.move)) +
                      45 * Count(empties & Beside(Bit(child.move))) -
                      160 * Count(node.replies & ~Beside(empties));
  return risk + replies + regions;
}

// The depth of the searches that estimate the moves of a node: the larger a solve, the more effort
// its order deserves. In other searches the network's order does as well.
inline int RankingDepth(const Node& node, int depth) {
  return depth == node.empties ? std::clamp((depth - 15) * 11 / 16, 0, 8) : 0;
}

// In a small exact solve, moves that leave more replies than this need no score. If it looks lost,
// all its moves will be searched anyway. If it looks won, one that leaves few replies will do. One
// that leaves none may end the game, and then its score is the result.
inline int MostRepliesToEvaluate(const Node& node, std::span<const Child> children, Score alpha) {
  if (node.empties > 14) return kSquareCount;
  if (node.eval < alpha - 7 * kDisc) return 0;
  if (node.eval <= alpha + 6 * kDisc) return kSquareCount;
  int fewest = kSquareCount;
  for (const Child& child : children) fewest = std::min(fewest, Count(child.node.moves));
  return fewest + 1;
}

}  // namespace brett::othello::BRETT_TARGET
BRETT_TARGET_END
