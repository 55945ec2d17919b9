#include "engine/othello/searcher.h"

#include <algorithm>
#include <cmath>

#include "engine/core/heartbeat.h"
#include "engine/othello/analysis.h"
#include "engine/othello/book/book.h"
#include "engine/othello/eval/weights_file.h"
#include "engine/othello/levels.h"
#include "engine/othello/state.h"

namespace brett::othello {
namespace {

constexpr int kSolvedInReview = 20;

struct DepthLimit {
  int depth;
  StopReason reason;
};

DepthLimit LimitDepth(const Limits& limits, const Level* level, int empties, int move_count) {
  DepthLimit limit = {empties, StopReason::kSolved};
  const auto tighten = [&](int depth, StopReason reason) {
    if (depth < limit.depth) limit = {depth, reason};
  };
  if (limits.depth) tighten(*limits.depth, StopReason::kDepth);
  if (level != nullptr && empties > level->solved_empties)
    tighten(level->depth, StopReason::kLevel);
  if (limits.clock && !limits.exact && move_count <= 1) tighten(4, StopReason::kOnlyMove);
  if (limit.reason == StopReason::kSolved && limits.selectivity &&
      ConfidenceFor(*limits.selectivity) != Confidence::kFull) {
    limit.reason = StopReason::kDepth;
  }
  return limit;
}

Goal GoalFor(const SearchRequest& request, int depth) {
  const Limits& limits = request.limits;
  const bool has_budget = limits.time || limits.clock || limits.node_count;
  Goal goal = {.depth = depth,
               .candidate_count = request.candidate_count,
               .is_direct = !has_budget && !limits.infinite,
               .skips_depths = has_budget};
  if (limits.selectivity) goal.confidence = ConfidenceFor(*limits.selectivity);
  if (limits.window) {
    const auto score_of = [](double units) {
      return static_cast<Score>(std::clamp<double>(units, -kInfinity, kInfinity));
    };
    goal.lower = std::min(score_of(std::floor(limits.window->lower * kDisc)), kMaxScore - 1);
    goal.upper = std::max(score_of(std::ceil(limits.window->upper * kDisc)), 1 - kMaxScore);
  }
  return goal;
}

// Once a solve fits into a move's time, the moves after it cost next to nothing.
MovesLeft CountMovesLeft(const Limits& limits, int empties) {
  const int all = empties / 2 + 1;
  if (!limits.clock) return {all};
  const std::chrono::duration<double> for_a_solve =
      limits.clock->remaining / 6 + limits.clock->increment;
  // A second solves about 23 empties, and each further one nearly doubles the time.
  const int solvable = static_cast<int>(23 + 1.5 * std::log(for_a_solve.count() + 1e-6));
  return {.all = all, .hard = std::max(empties - solvable, 0) / 2 + 3};
}

class OthelloSearcher final : public Searcher {
 public:
  OthelloSearcher(const CpuPath& path, const Weights* weights, EmptiesRule rule, size_t table_bytes)
      : path_(path), weights_(weights), rule_(rule), table_(table_bytes) {}

  Analysis Search(const State& state, const SearchRequest& request,
                  SearchControl& control) override {
    const ColouredBoard& position = static_cast<const OthelloState&>(state).position();
    // The board joins the seed, so that one seed does not repeat its choices move after move.
    const Random random(request.seed, position.board.Empties());
    if (std::optional<Analysis> known = AskBook(position, request, random))
      return *std::move(known);
    if (request.played_move.empty() || Count(position.board.Empties()) > kSolvedInReview) {
      return Think(position, request, random, control);
    }
    SearchRequest solve = request;
    solve.limits = {.exact = true, .thread_count = request.limits.thread_count};
    return Think(position, solve, random, control);
  }

  void Forget() override { table_.Forget(); }

 private:
  const Weights& WeightsFor(const Limits& limits) const {
    using namespace std::chrono_literals;
    if (weights_ != nullptr) return *weights_;
    return BuiltInWeights(/*in_a_hurry=*/(limits.time && *limits.time < 200ms) ||
                          (limits.clock && limits.clock->remaining < 1500ms));
  }

  std::optional<Analysis> AskBook(const ColouredBoard& position, const SearchRequest& request,
                                  Random random) const {
    const Limits& limits = request.limits;
    if (limits.no_book || limits.exact || limits.infinite || !limits.level.empty() ||
        limits.depth || limits.node_count || limits.window || limits.selectivity) {
      return std::nullopt;
    }
    RootResult known = Book::BuiltIn().Look(position.board);
    const int move_count = Count(path_.legal_moves(position.board));
    if (std::ssize(known.best) < std::clamp(move_count, 1, request.candidate_count)) {
      return std::nullopt;
    }
    // Whoever asks for several moves wants them in order.
    if (request.candidate_count == 1) Vary(known.best, random);
    Analysis analysis = Describe(known, Source::kBook, position, WeightsFor(limits).calibration,
                                 request.candidate_count);
    analysis.stop_reason = StopReason::kBook;
    return analysis;
  }

  Analysis Think(const ColouredBoard& position, const SearchRequest& request, Random random,
                 SearchControl& control) {
    const Board board = position.board;
    const int empties = Count(board.Empties());
    const Level* level = FindLevel(request.limits.level);
    const bool errs = level != nullptr && empties > level->solved_empties;
    const DepthLimit limit =
        LimitDepth(request.limits, level, empties, Count(path_.legal_moves(board)));
    Goal goal = GoalFor(request, limit.depth);
    if (errs) goal.candidate_count = std::max(goal.candidate_count, level->considered_moves);

    const Weights& weights = WeightsFor(request.limits);
    SearchContext context = {.weights = weights, .table = table_, .rule = rule_};
    RootResult latest;
    int shown_count = request.candidate_count;
    const auto describe = [&] {
      Analysis analysis =
          Describe(latest, Source::kSearch, position, weights.calibration, shown_count);
      analysis.node_count = context.node_count;
      return analysis;
    };
    const auto report = [&](const RootResult& result) {
      if (!control.WantsReports()) return;
      latest = result;
      control.Report(describe());
    };
    Heartbeat heartbeat(control, [&] {
      if (!latest.best.empty()) control.Report(describe());
    });

    Budget budget(request, CountMovesLeft(request.limits, empties), kNodesPerCheck, heartbeat);
    // A level plays alike on every machine.
    HelperThreads helpers(path_, context, control,
                          level != nullptr ? 0 : request.limits.thread_count - 1);
    RootSearch root(path_, context, board, goal, &helpers);
    latest = root.Run(budget, report);
    if (const std::optional<Square> played = ParseMove(request.played_move)) {
      Budget unlimited({}, {}, kNodesPerCheck, control);
      root.Include(*played, unlimited, latest);
      shown_count = kSquareCount;
    }
    helpers.Stop();
    if (errs) Misjudge(*level, path_, context, board, random, latest.best);
    Analysis analysis = describe();
    analysis.stop_reason = budget.stop_reason().value_or(limit.reason);
    return analysis;
  }

  const CpuPath& path_;
  const Weights* const weights_;
  const EmptiesRule rule_;
  Table table_;
};

}  // namespace

std::unique_ptr<Searcher> NewSearcher(const CpuPath& path, const Weights* weights, EmptiesRule rule,
                                      size_t table_bytes) {
  return std::make_unique<OthelloSearcher>(path, weights, rule, table_bytes);
}

}  // namespace brett::othello
