#include "engine/hatt/searcher.h"

#include <algorithm>
#include <climits>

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
  Deliberation(const HattState& state, const SearchRequest& request, const Evaluator& evaluator)
      : setup_(state.setup()),
        position_(state.position()),
        request_(request),
        search_(setup_, position_, evaluator),
        is_tabled_(LookUpEnding(setup_, position_).has_value()),
        among_equals_(evaluator.Evaluate(setup_, position_, 0)),
        as_hero_(evaluator.Evaluate(setup_, position_, setup_.SideOf(position_.mover))) {
    if (position_.die != 0) legal_ = LegalMoves(setup_, position_);
    const auto* level = std::ranges::find(kLevels, request.limits.level, &Level::name);
    if (level == kLevels.end()) return;
    level_depth_ = level->depth;
    // The position joins the seed, so that one seed does not repeat its draws move after move.
    Random random(request.seed, Checksum(state.Text()));
    if (position_.die != 0 && random.Below(100) < level->baseline_percent) {
      whim_ = legal_[ChooseAs(level->baseline, setup_, position_, legal_, random)];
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
    if (search_.prospect().is_proven) return StopReason::kSolved;
    if (depth >= level_depth_) return StopReason::kLevel;
    const int max_depth =
        request_.limits.depth.value_or(request_.limits.exact ? kProofDepth : kMaxDepth);
    if (is_tabled_ || depth >= std::min(max_depth, kMaxDepth)) return StopReason::kDepth;
    if (request_.limits.clock && legal_.size() == 1) return StopReason::kOnlyMove;
    return std::nullopt;
  }

  // The search expects opponents who err, and so flatters the mover. The chances that are shown
  // are scaled to what the network expects among equals.
  std::vector<double> Shown(const Prospect& prospect) const {
    std::vector<double> shares;
    double sum = 0;
    for (int colour = 0; colour < kColourCount; ++colour) {
      if (!Has(setup_.colours, colour)) continue;
      constexpr double kFloor = 1e-6;
      const double scale =
          prospect.is_proven ? 1 : (among_equals_[colour] + kFloor) / (as_hero_[colour] + kFloor);
      sum += shares.emplace_back(prospect.shares[colour] * scale);
    }
    for (double& share : shares) share /= sum;
    return shares;
  }

  Analysis Describe() const {
    std::vector<RatedMove> moves(search_.moves().begin(), search_.moves().end());
    if (whim_) {
      std::ranges::stable_partition(moves,
                                    [&](const RatedMove& rated) { return rated.move == *whim_; });
    }
    moves.resize(std::min<size_t>(moves.size(), candidate_count_));

    Analysis analysis = {.expected_shares = Shown(search_.prospect()),
                         .depth = search_.depth(),
                         .node_count = search_.node_count()};
    for (const RatedMove& rated : moves) {
      const std::string text = MoveText(setup_, position_, legal_, rated.move);
      const Certainty unproven = is_tabled_ ? Certainty::kProbable : Certainty::kEstimate;
      analysis.candidates.push_back(
          {.move = text,
           .expected_shares = Shown(rated.prospect),
           .line = {text},
           .certainty = rated.prospect.is_proven ? Certainty::kExact : unproven,
           .reasons = ReasonsFor(setup_, position_, rated.move)});
    }
    return analysis;
  }

  const Setup& setup_;
  const Position& position_;
  const SearchRequest& request_;
  const int candidate_count_ = request_.played_move.empty() ? request_.candidate_count : INT_MAX;
  Expectimax search_;
  const bool is_tabled_;
  const Shares among_equals_;
  const Shares as_hero_;
  MoveList legal_;
  int level_depth_ = kMaxDepth + 1;
  std::optional<Move> whim_;  // What the level plays, whatever the search says.
};

// Positions seldom recur across rolls, so it keeps no table.
class HattSearcher final : public Searcher {
 public:
  explicit HattSearcher(const Evaluator& evaluator) : evaluator_(evaluator) {}

  Analysis Search(const State& state, const SearchRequest& request,
                  SearchControl& control) override {
    return Deliberation(static_cast<const HattState&>(state), request, evaluator_).Run(control);
  }

  void Forget() override {}

 private:
  const Evaluator evaluator_;
};

}  // namespace

std::unique_ptr<Searcher> NewSearcher(const Evaluator& evaluator) {
  return std::make_unique<HattSearcher>(evaluator);
}

}  // namespace brett::hatt
