// Compiled once for each instruction set.
#include "engine/othello/search/midgame.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "engine/othello/kernels/stable_bound.h"
#include "engine/othello/search/abdada_thread.h"
#include "engine/othello/search/blend.h"
#include "engine/othello/search/endgame.h"
#include "engine/othello/search/move_list.h"
#include "engine/othello/search/move_order.h"
#include "engine/othello/search/node.h"

BRETT_TARGET_BEGIN
namespace brett::othello::BRETT_TARGET {
namespace {

// From these depths, the children are looked up in the table before any is searched.
constexpr int kChildLookupDepth = 5;
constexpr int kChildLookupEmpties = 12;
// The solver prunes nothing, so a selective solve hands over to it later.
constexpr int kSelectiveSolverEmpties = 8;

constexpr Bitboard kBesideCorners = Surroundings(kCorners) & ~kCorners;

struct Choice {
  Score score = -kInfinity;
  Square move = kNoMove;

  void Consider(Score other_score, Square other_move) {
    move = other_score > score ? other_move : move;
    score = std::max(score, other_score);
  }
};

// In every method, `depth` is at most the node's number of empties, and equal to it in a solve.
class Pvs {
 public:
  explicit Pvs(SearchContext& context)
      : context_(context),
        table_(context.table),
        calibration_(context.weights.calibration),
        confidence_(context.confidence),
        margin_step_(context.rule == EmptiesRule::kWinner ? 2 * kDisc : kDisc) {}

  // A node whose exact score is wanted. It takes no cut-off from the table, so its line is whole.
  Score SearchPv(const Node& node, int depth, Score alpha, Score beta, Line& line) {
    line.Clear();
    if (depth == 0 || node.IsOver()) return node.eval;
    if (node.moves == 0) {
      Line rest;
      const Score score = -SearchPv(node.Passed(), depth, -beta, -alpha, rest);
      line.Assign(kPassMove, rest);
      return score;
    }
    if (depth == node.empties || !Blends(depth))
      return SearchPvMoves(node, depth, alpha, beta, line);
    const Blend blend(node.eval, depth);
    return blend.With(
        SearchPvMoves(node, depth, blend.BarFor(alpha), blend.BarFor(beta - 1) + 1, line));
  }

  // A node of which it is only asked whether it scores above alpha.
  Score Scout(const Node& node, int depth, Score alpha) {
    if (depth == 0) return node.eval;
    return depth == node.empties ? Scout<true>(node, depth, alpha)
                                 : Scout<false>(node, depth, alpha);
  }

 private:
  Score SearchPvMoves(const Node& node, int depth, Score alpha, Score beta, Line& line) {
    Line rest;
    if (depth == 1) {
      const Choice best = Frontier(node, beta - 1);
      line.Assign(best.move, rest);
      return best.score;
    }
    if (MustStop()) return alpha;

    const Table::Key key = table_.KeyOf(node.board);
    const Table::Entry known = table_.Find(key);
    MoveList list(context_, node.board, node.moves, /*with_keys=*/true);
    EvaluateAll(context_, list);
    Rank(list, node, depth, alpha, known ? known.move() : kNoMove);

    Choice best;
    const bool shared = abdada_.Shares(depth, depth == node.empties);
    while (best.score < beta && !list.empty()) {
      const bool is_first = best.move == kNoMove;
      const Score floor = std::max(alpha, best.score);
      const Child& child = NextChild(list, shared && !is_first, depth == node.empties, floor);
      Score score = is_first ? floor : -Scout(child.node, depth - 1, -floor - 1);
      if (is_first || (score > floor && score < beta)) {
        score = -SearchPv(child.node, depth - 1, -beta, -floor, rest);
      }
      if (context_.stopped) return alpha;
      if (score > best.score) {
        best = {score, child.move};
        if (score > floor && score < beta) line.Assign(child.move, rest);
      }
    }
    table_.Store(key, DraftOf(depth, confidence_), alpha, beta, best.score, best.move);
    return best.score;
  }

  template <bool kSolving>
  [[gnu::always_inline]] Score Scout(const Node& node, int depth, Score alpha) {
    if (node.moves == 0) {
      return node.IsOver() ? node.eval : -Scout(node.Passed(), depth, -alpha - 1);
    }
    if (kSolving || !Blends(depth)) return ScoutUnblended<kSolving>(node, depth, alpha);
    const Blend blend(node.eval, depth);
    return blend.With(ScoutUnblended<false>(node, depth, blend.BarFor(alpha)));
  }

  template <bool kSolving>
  [[gnu::always_inline]] Score ScoutUnblended(const Node& node, int depth, Score alpha) {
    if (const std::optional<Score> bound = StaticCut<kSolving>(node, depth, alpha)) return *bound;
    if (depth > DepthWithoutTable<kSolving>()) return ScoutWithTable<kSolving>(node, depth, alpha);
    if (!kSolving) return Frontier(node, alpha).score;
    return Verdict(alpha, EndsAbove(context_, node.board, node.moves, WholeDiscs(alpha)));
  }

  // Up to this depth, the table costs more than it saves.
  template <bool kSolving>
  int DepthWithoutTable() const {
    if (!kSolving) return 1;
    return IsSelective() ? kSelectiveSolverEmpties : kSolverEmpties;
  }

  bool IsSelective() const { return confidence_ != Confidence::kFull; }
  bool Blends(int depth) const { return depth <= Blend::kDeepest && IsSelective(); }

  template <bool kSolving>
  Score ScoutWithTable(const Node& node, int depth, Score alpha) {
    if (MustStop()) return alpha;
    const Table::Key key = table_.KeyOf(node.board);
    if (kSolving && StableDiscsHoldTo(node.board, WholeDiscs(alpha), depth)) {
      return Verdict(alpha, false);
    }
    const Draft draft = DraftOf(depth, confidence_);
    Table::Entry known = table_.Find(key);
    if (known.Settles(draft, alpha)) return known.BoundFor(alpha);

    const bool shared = abdada_.Shares(depth, kSolving);
    if (shared) abdada_.Open(key, draft, alpha);
    const std::optional<Score> bound = ProbCut<kSolving>(node, depth, alpha);
    Choice best;
    if (!bound && !context_.stopped) {
      if (IsSelective() && !known) known = table_.Find(key);  // ProbCut may have left a move.
      // The best move of a shallow search seldom has the smallest proof.
      if (kSolving && !IsSelective() && known.depth() < depth) known = {};
      best = ScoutMoves<kSolving>(node, depth, alpha, known ? known.move() : kNoMove, shared);
    }
    if (shared) {
      if (const Table::Entry settled = abdada_.Close()) return settled.BoundFor(alpha);
    }
    if (bound) return *bound;
    if (!context_.stopped) table_.Store(key, draft, alpha, alpha + 1, best.score, best.move);
    return best.score;
  }

  template <bool kSolving>
  [[gnu::always_inline]] Choice ScoutMoves(const Node& node, int depth, Score alpha, Square hint,
                                           bool shared) {
    Choice best;
    Bitboard moves = node.moves;
    // The move from the table usually cuts off, which saves looking at the others.
    if (hint < kSquareCount && (moves & Bit(hint)) != 0) {
      best = {-Scout<kSolving>(NodeAfter(context_, node.board, hint), depth - 1, -alpha - 1), hint};
      moves ^= Bit(hint);
      if (best.score > alpha || moves == 0 || context_.stopped) return best;
    }

    const bool children_use_table = depth - 1 > DepthWithoutTable<kSolving>();
    MoveList list(context_, node.board, moves, children_use_table);
    if (kSolving && !IsSelective()) {
      EvaluateForProof(list, node, alpha);
    } else {
      EvaluateAll(context_, list);
    }
    if (children_use_table && depth >= (kSolving ? kChildLookupEmpties : kChildLookupDepth)) {
      if (const Choice known = KnownRefutation(list, depth, alpha); known.score > alpha)
        return known;
    }
    Rank(list, node, depth, alpha, kNoMove);
    while (best.score <= alpha && !list.empty() && !context_.stopped) {
      const Child& child = NextChild(list, shared && best.move != kNoMove, kSolving, alpha);
      best.Consider(-Scout<kSolving>(child.node, depth - 1, -alpha - 1), child.move);
    }
    if (!kSolving && best.score > alpha) killers_[node.empties] = Bit(best.move);
    return best;
  }

  // The network only orders a proof, so it is spared the moves whose place in the order is plain.
  [[gnu::always_inline]] void EvaluateForProof(MoveList& list, const Node& node, Score alpha) {
    const int most_replies = MostRepliesToEvaluate(node, list, alpha);
    Child* const rest = std::partition(list.begin(), list.end(), [&](const Child& child) {
      return Count(child.node.moves) <= most_replies;
    });
    if (rest != list.begin()) EvaluateAll(context_, {list.begin(), rest});
    // In a won node, the rest count as somewhat worse than its best move.
    const Score guess = -node.eval + (node.eval > alpha ? 6 * kDisc : 0);
    for (Child& child : std::span(rest, list.end())) {
      child.estimate = guess;
      child.node.Take({guess, node.doubt});
    }
  }

  // A move that the table already shows to exceed alpha.
  Choice KnownRefutation(MoveList& list, int depth, Score alpha) const {
    for (const Child& child : list) {
      const Table::Entry known = table_.Find(child.key);
      if (known.Covers(DraftOf(depth - 1, confidence_)) && -known.upper() > alpha) {
        return {-known.upper(), child.move};
      }
    }
    return {};
  }

  // Threads spread over the moves, but stay together in one that is expected to end a solve's node.
  [[gnu::always_inline]] const Child& NextChild(MoveList& list, bool spreads, bool solving,
                                                Score alpha) const {
    while (true) {
      const Child& child = list.TakeCheapest();
      if (!spreads || (solving && -child.estimate > alpha)) return child;
      if (!list.PutOff(abdada_.CrowdIn(child.key))) return child;
    }
  }

  // The last ply: the best move by the network, or one that exceeds `enough`.
  Choice Frontier(const Node& node, Score enough) {
    Choice best;
    Bitboard& killer = killers_[node.empties];
    Bitboard moves = node.moves;
    // Where some move is likely to do, a few single tries come first.
    for (Score lead = node.eval - enough + 2 * kDisc; lead > 0 && moves != 0; lead -= 2 * kDisc) {
      Bitboard group = moves & killer;
      group = group != 0 ? group : moves & kCorners;
      group = group != 0 ? group : moves & ~kBesideCorners;
      const Square move = First(group != 0 ? group : moves);
      moves ^= Bit(move);
      best.Consider(-NodeAfter(context_, node.board, move).eval, move);
      if (best.score > enough) moves = 0;
    }
    if (moves != 0) {
      MoveList list(context_, node.board, moves, /*with_keys=*/false);
      EvaluateAll(context_, list);
      for (const Child& child : list) best.Consider(-child.node.eval, child.move);
    }
    killer = best.score > enough ? Bit(best.move) : killer;
    return best;
  }

  // A bound on the deep score, if the network's lies far enough from alpha.
  template <bool kSolving>
  [[gnu::always_inline]] std::optional<Score> StaticCut(const Node& node, int depth,
                                                        Score alpha) const {
    if (!IsSelective()) return std::nullopt;
    const auto [above, below] = StaticCutMargins(
        confidence_, ErrorAt(node.doubt, calibration_.static_error[node.empties][depth]), depth,
        kSolving);
    const Score bar = kSolving ? Bar(alpha) : alpha;
    // A bound nearer to the network's score settles more of the searches that follow.
    if (node.eval - above > bar) return kSolving ? Verdict(alpha, true) : node.eval - above / 2;
    if (node.eval + below <= bar) return kSolving ? Verdict(alpha, false) : node.eval + below / 2;
    return std::nullopt;
  }

  // The same, by a shallow search.
  template <bool kSolving>
  std::optional<Score> ProbCut(const Node& node, int depth, Score alpha) {
    if (!IsSelective() || depth < kLeastProbCutDepth) return std::nullopt;
    const Score margin = ProbCutMargin(
        confidence_, ErrorAt(node.doubt, calibration_.probcut_error[node.empties][depth]));
    const Score bar = kSolving ? Bar(alpha) : alpha;
    const bool looks_above = node.eval > bar;
    const Score target = looks_above ? bar + margin : bar - margin;
    if (std::abs(target) >= kMaxScore || std::abs(node.eval - bar) < margin * 3 / 4)
      return std::nullopt;

    const Confidence confidence = std::exchange(confidence_, Confidence::kLowest);
    const Score score = Scout(node, ProbCutDepth(depth, node.empties), target);
    confidence_ = confidence;
    if ((score > target) != looks_above) return std::nullopt;
    return kSolving ? Verdict(alpha, looks_above) : alpha + score - target;
  }

  // The possible final margin next to alpha, above it or not.
  Score Verdict(Score alpha, bool is_above) const {
    return (alpha & -margin_step_) + (is_above ? margin_step_ : 0);
  }
  // Halfway between those two.
  Score Bar(Score alpha) const { return Verdict(alpha, false) + margin_step_ / 2; }

  [[gnu::always_inline]] void Rank(MoveList& list, const Node& node, int depth, Score alpha,
                                   Square hint) {
    if (const int ranking_depth = RankingDepth(node, depth); ranking_depth > 0 && list.size() > 1) {
      Estimate(list, ranking_depth, alpha);
    }
    for (const Child& child : list) {
      const int cost = depth == node.empties ? SolvingCost(node, child, alpha) : MidgameCost(child);
      list.SetCost(child, child.move == hint ? kFirstCost : cost);
    }
  }

  // Betters the estimates by a search. Moves far from alpha need no order among themselves.
  void Estimate(MoveList& list, int depth, Score alpha) {
    const Score lowest = std::clamp(-alpha - 18 * kDisc, -kInfinity, kMaxScore - kDisc);
    const Score highest = std::clamp(-alpha + 6 * kDisc, lowest + kDisc, kInfinity);
    const Confidence confidence = std::exchange(confidence_, Confidence::kLowest);
    Line line;
    for (Child& child : list) {
      if (child.estimate > highest + 4 * kDisc) continue;
      const Score score = SearchPv(child.node, depth, lowest, highest, line);
      child.estimate += (score - child.estimate) * 7 / 8;
    }
    confidence_ = confidence;
  }

  [[gnu::always_inline]] bool MustStop() {
    abdada_.Poll();
    if (context_.budget != nullptr && context_.budget->Exhausted(context_.node_count)) {
      context_.stopped = true;
    }
    return context_.stopped;
  }

  SearchContext& context_;
  Table& table_;
  const Calibration& calibration_;
  Confidence confidence_;
  const Score margin_step_;  // Final margins are even, if someone scores the empty squares.
  AbdadaThread abdada_{context_};
  ByEmpties<Bitboard> killers_{};  // The move that last cut off.
};

}  // namespace

Score SearchTree(SearchContext& context, Board board, int depth, Score alpha, Score beta,
                 Line& line) {
  const Node node = NodeOf(context, board);
  depth = std::min(depth, node.empties);
  Pvs pvs(context);
  return beta == alpha + 1 ? pvs.Scout(node, depth, alpha)
                           : pvs.SearchPv(node, depth, alpha, beta, line);
}

}  // namespace brett::othello::BRETT_TARGET
BRETT_TARGET_END
