// Compiled once for each instruction set.
#include "engine/othello/search/midgame.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "engine/othello/eval/evaluate.h"
#include "engine/othello/kernels/kernels.h"
#include "engine/othello/search/endgame.h"
#include "engine/othello/search/move_list.h"
#include "engine/othello/stability.h"

BRETT_TARGET_BEGIN
namespace brett::othello::BRETT_TARGET {
namespace {

// Up to this depth, the table and sorting cost more than they save.
constexpr int kShallowDepth = 2;
// From this depth, the children are looked up in the table before any is searched.
constexpr int kChildLookupDepth = 6;

constexpr Bitboard kBesideCorners = Surroundings(kCorners) & ~kCorners;

struct Node {
  Features features;
  Board board;
  int empties;

  Node After(Square move, Bitboard flips) const {
    return {AfterMove(features, move, flips), board.After(move, flips), empties - 1};
  }
  Node Passed() const { return {AfterPass(features), board.AfterPass(), empties}; }
};

// In every method, `depth` is at most the node's number of empties, and equal to it in a solve.
class Pvs {
 public:
  explicit Pvs(SearchContext& context) : context_(context), table_(context.table) {}

  // A node whose exact score is wanted. It takes no cut-off from the table, so its line is whole.
  Score Principal(const Node& node, int depth, Score alpha, Score beta, Line& line) {
    line.Clear();
    ++context_.node_count;
    if (depth == 0) return Leaf(node);
    if (MustStop()) return alpha;

    Line rest;
    const Bitboard moves = LegalMoves(node.board);
    if (moves == 0) {
      if (LegalMoves(node.board.AfterPass()) == 0) return FinalScore(node);
      const Score score = -Principal(node.Passed(), depth, -beta, -alpha, rest);
      line.Assign(kPassMove, rest);
      return score;
    }

    const Table::Key key = table_.KeyOf(node.board);
    const Table::Entry* known = table_.Find(key);
    const Square hint = known != nullptr ? known->move : kNoMove;
    MoveList list = ListMoves(node.board, moves);
    Rank(list, node, depth, alpha, hint);

    Score best = -kInfinity;
    Square best_move = kNoMove;
    while (best < beta && !list.empty()) {
      const MoveList::Move move = list.TakeCheapest();
      const Node child = node.After(move.square, move.flips);
      const Score floor = std::max(alpha, best);
      const bool is_first = best_move == kNoMove;
      Score score = is_first ? floor : -Scout(child, depth - 1, -floor - 1);
      if (is_first || (score > floor && score < beta)) {
        score = -Principal(child, depth - 1, -beta, -floor, rest);
      }
      if (context_.stopped) return alpha;
      if (score > best) {
        best = score;
        best_move = move.square;
        if (score > floor && score < beta) line.Assign(move.square, rest);
      }
    }
    table_.Store(key, DraftOf(depth, context_.confidence), alpha, beta, best, best_move);
    return best;
  }

  // A node of which it is only asked whether it scores above alpha.
  Score Scout(const Node& node, int depth, Score alpha) {
    const bool solving = depth == node.empties;
    if (solving && depth <= kSolverEmpties) return SolveEndgame(context_, node.board, alpha);
    if (depth <= kShallowDepth) return Shallow(node, depth, alpha, alpha + 1);
    if (MustStop()) return alpha;
    ++context_.node_count;

    const Table::Key key = table_.KeyOf(node.board);
    if (solving && alpha >= 2 * depth * kDisc) {
      const int lost = Count(StableDiscs(node.board.opponent, node.board.Empties()));
      if (const Score ceiling = kMaxScore - 2 * lost * kDisc; ceiling <= alpha) return ceiling;
    }
    const Bitboard moves = LegalMoves(node.board);
    if (moves == 0) {
      if (LegalMoves(node.board.AfterPass()) == 0) return FinalScore(node);
      return -Scout(node.Passed(), depth, -alpha - 1);
    }

    const Draft draft = DraftOf(depth, context_.confidence);
    Square hint = kNoMove;
    if (const Table::Entry* known = table_.Find(key)) {
      if (known->Covers(draft)) {
        if (known->lower > alpha) return known->lower;
        if (known->upper <= alpha) return known->upper;
      }
      hint = known->move;
    }
    if (context_.confidence != Confidence::kFull) {
      if (const std::optional<Score> bound = Predict(node, depth, alpha)) return *bound;
    }

    const auto [best, best_move] = ScoutMoves(node, depth, alpha, moves, hint);
    if (!context_.stopped) table_.Store(key, draft, alpha, alpha + 1, best, best_move);
    return best;
  }

 private:
  struct Choice {
    Score score = -kInfinity;
    Square move = kNoMove;
  };

  Choice ScoutMoves(const Node& node, int depth, Score alpha, Bitboard moves, Square hint) {
    Choice best;
    // The move from the table usually cuts off, which saves ranking the others.
    if (hint < kSquareCount && (moves & Bit(hint)) != 0) {
      best = {-Scout(node.After(hint, Flips(node.board, hint)), depth - 1, -alpha - 1), hint};
      if (best.score > alpha) return best;
      moves ^= Bit(hint);
    }
    MoveList list = ListMoves(node.board, moves);
    if (depth >= kChildLookupDepth) {
      if (const Choice known = KnownRefutation(list, node, depth); known.score > alpha)
        return known;
    }
    Rank(list, node, depth, alpha, kNoMove);
    while (best.score <= alpha && !list.empty() && !context_.stopped) {
      const MoveList::Move move = list.TakeCheapest();
      const Score score = -Scout(node.After(move.square, move.flips), depth - 1, -alpha - 1);
      if (score > best.score) best = {score, move.square};
    }
    return best;
  }

  // Plain alpha-beta for the last plies before the evaluation, and for ranking moves.
  Score Shallow(const Node& node, int depth, Score alpha, Score beta) {
    ++context_.node_count;
    if (depth == 0) return Leaf(node);
    const Bitboard moves = LegalMoves(node.board);
    if (moves == 0) {
      if (LegalMoves(node.board.AfterPass()) == 0) return FinalScore(node);
      return -Shallow(node.Passed(), depth, -beta, -alpha);
    }
    Score best = -kInfinity;
    for (const Bitboard group :
         {moves & kCorners, moves & ~kCorners & ~kBesideCorners, moves & kBesideCorners}) {
      for (const Square move : Squares(group)) {
        const Node child = node.After(move, Flips(node.board, move));
        if (depth == 1) {
          ++context_.node_count;
          best = std::max(best, -Leaf(child));
        } else {
          best = std::max(best, -Shallow(child, depth - 1, -beta, -std::max(alpha, best)));
        }
        if (best >= beta) return best;
      }
    }
    return best;
  }

  // ProbCut: a bound on the deep score, if a shallow search lands far enough from alpha.
  std::optional<Score> Predict(const Node& node, int depth, Score alpha) {
    const int probe_depth = ProbeDepth(depth);
    const Score margin = ProbeMargin(context_.confidence, node.empties, depth, probe_depth);
    const Score guess = Leaf(node);
    // A solve deals in whole discs, and its bounds must too.
    const Score step = depth == node.empties ? kDisc : 1;
    const Score fail_low = alpha & -step;

    if (const Score high = alpha + margin; guess > alpha && high < kMaxScore) {
      if (Scout(node, probe_depth, high) > high) return fail_low + step;
    }
    if (const Score low = alpha - margin; guess <= alpha && low > -kMaxScore) {
      if (Scout(node, probe_depth, low) <= low) return fail_low;
    }
    return std::nullopt;
  }

  static MoveList ListMoves(Board board, Bitboard moves) {
    MoveList list;
    for (const Square move : Squares(moves)) list.Add({Flips(board, move), move, 0});
    return list;
  }

  // The best score that the table already guarantees for one of the moves.
  Choice KnownRefutation(MoveList& list, const Node& node, int depth) const {
    for (const MoveList::Move& move : list) table_.KeyOf(node.board.After(move.square, move.flips));
    Choice best;
    for (const MoveList::Move& move : list) {
      const Table::Entry* known =
          table_.Find(table_.KeyOf(node.board.After(move.square, move.flips)));
      if (known != nullptr && known->Covers(DraftOf(depth - 1, context_.confidence)) &&
          -known->upper > best.score) {
        best = {-known->upper, move.square};
      }
    }
    return best;
  }

  // The larger the tree below, the more effort its order deserves.
  static int RankingDepth(const Node& node, int depth) {
    if (depth == node.empties) return std::clamp((depth - 14) / 3, 0, 4);
    return std::clamp((depth - 5) / 3, 0, 3);
  }

  void Rank(MoveList& list, const Node& node, int depth, Score alpha, Square hint) {
    if (list.end() - list.begin() < 2) return;
    const int ranking_depth = RankingDepth(node, depth);
    // Moves far below alpha need no order among themselves.
    const Score worst_of_interest = std::max(alpha - 8 * kDisc, -kMaxScore);
    // A solve wants the smallest tree that refutes, more than the best move.
    const int mobility_weight = depth == node.empties ? 4 : 1;
    for (MoveList::Move& move : list) {
      if (move.square == hint) {
        move.cost = -8 * kInfinity;
        continue;
      }
      const Node child = node.After(move.square, move.flips);
      move.cost = 2 * Shallow(child, ranking_depth, -kInfinity, -worst_of_interest) +
                  mobility_weight * MobilityCost(child.board);
    }
  }

  Score Leaf(const Node& node) const {
    if (node.empties == 0 || node.board.mover == 0) return FinalScore(node);
    return Evaluate(context_.weights, node.features, node.empties);
  }

  Score FinalScore(const Node& node) const {
    return FinalMargin(node.board, context_.rule) * kDisc;
  }

  bool MustStop() {
    if (context_.budget != nullptr && context_.budget->Exhausted(context_.node_count)) {
      context_.stopped = true;
    }
    return context_.stopped;
  }

  SearchContext& context_;
  Table& table_;
};

}  // namespace

Score SearchTree(SearchContext& context, Board board, int depth, Score alpha, Score beta,
                 Line& line) {
  const Node node = {FeaturesOf(board), board, Count(board.Empties())};
  depth = std::min(depth, node.empties);
  Pvs pvs(context);
  return beta == alpha + 1 ? pvs.Scout(node, depth, alpha)
                           : pvs.Principal(node, depth, alpha, beta, line);
}

}  // namespace brett::othello::BRETT_TARGET
BRETT_TARGET_END
