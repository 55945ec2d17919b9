// Compiled once for each instruction set.
#include "engine/othello/kernels/kernels.h"
#include "engine/othello/search/midgame.h"
#include "engine/othello/search/node.h"
#include "engine/othello/search/tree_search.h"

BRETT_TARGET_BEGIN
namespace brett::othello::BRETT_TARGET {
namespace {

// A pass is a ply, and a finished game is a leaf at every later depth.
uint64_t Perft(Board board, int depth) {
  if (depth == 0) return 1;
  const Bitboard moves = LegalMoves(board);
  if (moves == 0) {
    return LegalMoves(board.AfterPass()) == 0 ? 1 : Perft(board.AfterPass(), depth - 1);
  }
  if (depth == 1) return Count(moves);
  uint64_t leaves = 0;
  for (const Square move : Squares(moves)) {
    leaves += Perft(board.After(move, Flips(board, move)), depth - 1);
  }
  return leaves;
}

Assessment Assess(SearchContext& context, Board board) {
  const Node node = NodeOf(context, board);
  return {node.eval, node.doubt};
}

}  // namespace

extern const CpuPath kCpuPath = {&LegalMoves, &Flips, &Perft, &Assess, &SearchTree};

}  // namespace brett::othello::BRETT_TARGET
BRETT_TARGET_END
