// A position in the search tree, with all that one look at it tells.
#pragma once

#include <array>
#include <cassert>
#include <span>

#include "engine/othello/eval/evaluate.h"
#include "engine/othello/kernels/kernels.h"
#include "engine/othello/search/tree_search.h"

BRETT_TARGET_BEGIN
namespace brett::othello::BRETT_TARGET {

struct Node {
  Board board;
  Bitboard moves;
  Bitboard replies;  // The opponent's moves, were it to move.
  Score eval;        // The network's score, or the final one.
  int empties;
  Doubt doubt;

  bool IsOver() const { return (moves | replies) == 0; }
  // For a node without moves.
  Node Passed() const { return {board.AfterPass(), replies, moves, -eval, empties, doubt}; }
  void Take(Assessment assessment) {
    eval = assessment.score;
    doubt = assessment.doubt;
  }
};

// Leaves the evaluation to be done. Each node made here counts.
[[gnu::always_inline]] inline void SetUp(SearchContext& context, Board board, Node& node) {
  assert((board.mover & board.opponent) == 0);
  ++context.node_count;
  node.board = board;
  node.moves = LegalMoves(board);
  node.replies = LegalMoves(board.AfterPass());
  node.empties = Count(board.Empties());
}

[[gnu::noinline]] inline Assessment Evaluate(const SearchContext& context, const Node& node) {
  if (node.moves == 0) [[unlikely]] {
    if (node.replies == 0) return {FinalMargin(node.board, context.rule) * kDisc, kUsualDoubt};
    const auto [score, doubt] =
        Evaluate(context, {node.board.AfterPass(), node.replies, 0, 0, node.empties});
    return {-score, doubt};
  }
  const Head& head = context.weights.heads[node.empties];
  Features features;
  UnitPairs units;
  ReadFeatures(node.board, node.moves, node.replies, features);
  RunUnits(context.weights, head, features, units);
  return RunHead(head, units);
}

[[gnu::always_inline]] inline Node NodeOf(SearchContext& context, Board board) {
  Node node;
  SetUp(context, board, node);
  node.Take(Evaluate(context, node));
  return node;
}

[[gnu::always_inline]] inline Node NodeAfter(SearchContext& context, Board board, Square move) {
  return NodeOf(context, board.After(move, Flips(board, move)));
}

struct Child {
  Node node;
  Table::Key key;
  Square move;
  Score estimate;  // For the child's mover, so lower is better.
};

// Evaluates siblings. One evaluation is a long chain of steps that each wait for the last, so
// taking all of them through each stage in turn is far quicker.
[[gnu::noinline]] inline void EvaluateAll(const SearchContext& context, std::span<Child> children) {
  const Head& head = context.weights.heads[children[0].node.empties];
  std::array<Features, kSquareCount> features;
  std::array<UnitPairs, kSquareCount> units;
  for (size_t i = 0; i < children.size(); ++i) {
    const Node& node = children[i].node;
    ReadFeatures(node.board, node.moves, node.replies, features[i]);
    FetchRows(context.weights, features[i]);
  }
  for (size_t i = 0; i < children.size(); ++i) {
    RunUnits(context.weights, head, features[i], units[i]);
  }
  for (size_t i = 0; i < children.size(); ++i) {
    Node& node = children[i].node;
    node.Take(node.moves != 0 ? RunHead(head, units[i]) : Evaluate(context, node));
    children[i].estimate = node.eval;
  }
}

}  // namespace brett::othello::BRETT_TARGET
BRETT_TARGET_END
