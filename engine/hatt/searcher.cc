#include "engine/hatt/searcher.h"

#include <algorithm>
#include <climits>
#include <numeric>

#include "base/checksum.h"
#include "engine/hatt/ai/endings.h"
#include "engine/hatt/ai/expectimax.h"
#include "engine/hatt/ai/levels.h"
#include "engine/hatt/ai/reasons.h"
#include "engine/hatt/rules/move_text.h"
#include "engine/hatt/state.h"

namespace brett::hatt {
namespace {

constexpr int64_t kNodesPerCheck = 256;
constexpr int kMaxDepth = 12;
// With dice, a result that is not proven this soon never will be.
constexpr int kProofDepth = 4;
// Nobody knows how long a game will last, so a clock is always shared among this many moves.
constexpr int kMovesAhead = 200;

// One request's search, and the form of its answer.
class Deliberation {
 public:
  Deliberation(const HattState& state, const SearchRequest& request, const Evaluator& evaluator,
               Table& table)
      : setup_(state.setup()),
        position_(state.position()),
        request_(request),
        search_(setup_, position_, evaluator, table) {
    if (position_.die != 0) legal_ = LegalMoves(setup_, position_);
    const auto* level = std::ranges::find(kLevels, request.limits.level, &Level::name);
    if (level == kLevels.end()) return;
    level_depth_ = level->depth;
    if (position_.die == 0) return;
    // The position joins the seed, so that one seed does not repeat its draws move after move.
    Random random(request.seed, Checksum(state.Text()));
    if (level->script) level_move_ = ChooseAs(*level->script, setup_, position_, legal_, random);
    if (level->temper) {
      // It plays to take the last hat, and never to sit out a quiet limit.
      Setup endless = setup_;
      endless.quiet_limit = 0;
      endless.people = 0;
      level_move_ = ChooseAs(*level->temper, evaluator, endless, position_, legal_, random).move;
    }
  }

  Analysis Run(SearchControl& control) {
    Budget budget(request_, {kMovesAhead}, kNodesPerCheck, control);
    std::optional<StopReason> reason;
    while (search_.Deepen(&budget, candidate_count_)) {
      reason = ReasonToStop();
      if (reason || !budget.AllowsIteration(search_.node_count())) break;
      if (control.WantsReports()) control.Report(Describe());
    }
    Analysis analysis = Describe();
    analysis.stop_reason = reason ? reason : budget.stop_reason();
    return analysis;
  }

 private:
  std::optional<StopReason> ReasonToStop() const {
    const int depth = search_.depth();
    if (search_.verdict().is_proven) return StopReason::kSolved;
    if (depth >= level_depth_) return StopReason::kLevel;
    const int max_depth =
        request_.limits.depth.value_or(request_.limits.exact ? kProofDepth : kMaxDepth);
    if (depth >= std::min(max_depth, kMaxDepth)) return StopReason::kDepth;
    // Time is saved for the moves that are in doubt.
    if ((request_.limits.clock || request_.limits.time) && search_.live_count() == 1)
      return StopReason::kOnlyMove;
    return std::nullopt;
  }

  // The chances in `position`, for the colours in play. A solved ending overrules the search.
  Candidate Forecast(const Position& position, const Verdict& verdict) const {
    const std::optional<Shares> solved =
        verdict.is_proven ? std::nullopt : LookUpEnding(setup_, position);
    const Shares chances = solved.value_or(verdict.chances);
    const Certainty unproven = solved ? Certainty::kProbable : Certainty::kEstimate;
    Candidate forecast = {.certainty = verdict.is_proven ? Certainty::kExact : unproven};
    // Floats add up to one only roughly.
    const double sum = std::accumulate(chances.begin(), chances.end(), 0.0);
    for (int colour = 0; colour < kColourCount; ++colour) {
      if (Has(setup_.colours, colour)) forecast.expected_shares.push_back(chances[colour] / sum);
    }
    return forecast;
  }

  Candidate Forecast(const RatedMove& rated) const {
    Position after = position_;
    MakeMove(setup_, after, rated.move);
    return Forecast(after, rated.verdict);
  }

  Analysis Describe() const {
    std::vector<RatedMove> moves(search_.moves().begin(), search_.moves().end());
    Analysis analysis = {.depth = search_.depth(), .node_count = search_.node_count()};
    analysis.expected_shares =
        (moves.empty() ? Forecast(position_, search_.verdict()) : Forecast(moves[0]))
            .expected_shares;
    std::ranges::stable_partition(
        moves, [&](const RatedMove& rated) { return rated.move == level_move_; });
    moves.resize(std::min<size_t>(moves.size(), candidate_count_));
    for (const RatedMove& rated : moves) {
      Candidate& candidate = analysis.candidates.emplace_back(Forecast(rated));
      candidate.move = MoveText(setup_, position_, legal_, rated.move);
      candidate.line = {candidate.move};
      candidate.reasons = ReasonsFor(setup_, position_, rated.move);
    }
    return analysis;
  }

  const Setup& setup_;
  const Position& position_;
  const SearchRequest& request_;
  const int candidate_count_ = request_.played_move.empty() ? request_.candidate_count : INT_MAX;
  Expectimax search_;
  MoveList legal_;
  int level_depth_ = kMaxDepth + 1;
  std::optional<Move> level_move_;  // What the level plays, whatever the search says.
};

class HattSearcher final : public Searcher {
 public:
  HattSearcher(const Evaluator& evaluator, size_t table_bytes)
      : evaluator_(evaluator), table_(table_bytes) {}

  Analysis Search(const State& state, const SearchRequest& request,
                  SearchControl& control) override {
    return Deliberation(static_cast<const HattState&>(state), request, evaluator_, table_)
        .Run(control);
  }

  void Forget() override { table_.Forget(); }

 private:
  const Evaluator evaluator_;
  Table table_;
};

}  // namespace

std::unique_ptr<Searcher> NewSearcher(const Evaluator& evaluator, size_t table_bytes) {
  return std::make_unique<HattSearcher>(evaluator, table_bytes);
}

}  // namespace brett::hatt
