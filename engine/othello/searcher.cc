#include "engine/othello/searcher.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "engine/core/random.h"
#include "engine/othello/kernels/portable.h"
#include "engine/othello/levels.h"
#include "engine/othello/search/root_search.h"
#include "engine/othello/state.h"

namespace brett::othello {
namespace {

constexpr int64_t kNodesPerCheck = 4096;

struct DepthLimit {
  int depth;
  StopReason reason;
};

DepthLimit LimitDepth(const Limits& limits, const Level* level, Board board) {
  const int empties = Count(board.Empties());
  DepthLimit limit = {empties, StopReason::kSolved};
  const auto tighten = [&](int depth, StopReason reason) {
    if (depth < limit.depth) limit = {depth, reason};
  };
  if (limits.depth) tighten(*limits.depth, StopReason::kDepth);
  if (level != nullptr && empties > level->solved_empties)
    tighten(level->depth, StopReason::kLevel);
  if (limits.clock && !limits.exact && Count(portable::LegalMoves(board)) <= 1) {
    tighten(4, StopReason::kOnlyMove);
  }
  return limit;
}

// A rough curve: a lead is safer the fewer squares remain.
double WinChance(Score score, int empties, Certainty certainty) {
  if (certainty == Certainty::kExact) {
    if (score == 0) return 0.5;
    return score > 0 ? 1 : 0;
  }
  const double spread = certainty == Certainty::kProbable ? 1.0 : 2.0 + empties / 16.0;
  return 1 / (1 + std::exp(-score / (spread * kDisc)));
}

// Moves to the front the move that looks best through the level's blur.
void Misjudge(std::vector<RootMove>& moves, Score blur, Random random) {
  auto choice = moves.begin();
  Score best = std::numeric_limits<Score>::min();
  for (auto move = moves.begin(); move != moves.end(); ++move) {
    const Score seen = move->score + random.Below(blur + 1) - random.Below(blur + 1);
    if (seen > best) {
      best = seen;
      choice = move;
    }
  }
  std::rotate(moves.begin(), choice, choice + 1);
}

Analysis Describe(const RootResult& result, const ColouredBoard& position, int candidate_count) {
  const int empties = Count(position.board.Empties());
  Certainty certainty = Certainty::kEstimate;
  if (result.iteration.depth >= empties) {
    const bool proven = result.complete && result.iteration.confidence == Confidence::kFull;
    certainty = proven ? Certainty::kExact : Certainty::kProbable;
  }
  Analysis analysis = {.depth = result.iteration.depth};
  for (const RootMove& move : result.best) {
    if (std::ssize(analysis.candidates) == candidate_count) break;
    const double chance = WinChance(move.score, empties, certainty);
    const double black = position.black_to_move ? chance : 1 - chance;
    Candidate candidate = {.move = MoveText(move.move),
                           .score = static_cast<double>(move.score) / kDisc,
                           .expected_shares = {black, 1 - black},
                           .certainty = certainty};
    for (const Square step : move.line) candidate.line.push_back(MoveText(step));
    analysis.candidates.push_back(std::move(candidate));
  }
  analysis.expected_shares = analysis.candidates.front().expected_shares;
  return analysis;
}

class OthelloSearcher final : public Searcher {
 public:
  OthelloSearcher(const CpuPath& path, const Weights& weights, EmptiesRule rule, size_t table_bytes)
      : path_(path), weights_(weights), rule_(rule), table_(table_bytes) {}

  Analysis Search(const State& state, const SearchRequest& request,
                  SearchControl& control) override {
    const ColouredBoard& position = static_cast<const OthelloState&>(state).position();
    const Board board = position.board;
    const Level* level = std::ranges::find(kLevels, request.limits.level, &Level::name);
    if (level == kLevels.end()) level = nullptr;
    const Score blur = level != nullptr ? level->blur : 0;
    const DepthLimit limit = LimitDepth(request.limits, level, board);

    SearchContext context = {.weights = weights_, .table = table_, .rule = rule_};
    const auto describe = [&](RootResult result) {
      // The board joins the seed, so that one seed does not repeat its errors move after move.
      if (blur > 0) Misjudge(result.best, blur, Random(request.seed, board.Empties()));
      Analysis analysis = Describe(result, position, request.candidate_count);
      analysis.node_count = context.node_count;
      return analysis;
    };
    const auto report = [&](const RootResult& result) {
      if (control.WantsReports()) control.Report(describe(result));
    };

    const int moves_left = Count(board.Empties()) / 2 + 1;
    Budget budget(request, moves_left, kNodesPerCheck, control);
    RootSearch root(path_, context, board, blur > 0 ? kSquareCount : request.candidate_count);
    Analysis analysis = describe(root.Run(limit.depth, budget, report));
    analysis.stop_reason = budget.stop_reason().value_or(limit.reason);
    return analysis;
  }

  void Forget() override { table_.Forget(); }

 private:
  const CpuPath& path_;
  const Weights& weights_;
  const EmptiesRule rule_;
  Table table_;
};

}  // namespace

std::unique_ptr<Searcher> NewSearcher(const CpuPath& path, const Weights& weights, EmptiesRule rule,
                                      size_t table_bytes) {
  return std::make_unique<OthelloSearcher>(path, weights, rule, table_bytes);
}

}  // namespace brett::othello
