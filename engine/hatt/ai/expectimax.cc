#include "engine/hatt/ai/expectimax.h"

#include <algorithm>
#include <cmath>

#include "engine/hatt/ai/temper.h"

namespace brett::hatt {
namespace {

// How far a move may trail the best and still be searched deeper: below the root, where only the
// second best is, and at the root after one ply. The root's margin narrows with the depth.
constexpr float kRivalMargin = 0.004F;
constexpr float kRootMargin = 0.02F;

// The network errs least where a game is nearly decided, so margins narrow there.
float FloorBelow(float best, float margin) {
  return best - margin * std::sqrt(std::max(0.0F, best * (1 - best)));
}

bool IsSureWin(const RatedMove& move) { return move.verdict.is_proven && move.value == 1; }

// Stable, and unlike std::stable_sort it does not allocate.
void SortByValue(std::span<RatedMove> moves) {
  for (auto next = moves.begin(); next != moves.end(); ++next) {
    const auto place = std::ranges::upper_bound(moves.begin(), next, next->value, std::greater(),
                                                &RatedMove::value);
    std::rotate(place, next, next + 1);
  }
}

}  // namespace

Expectimax::Expectimax(const Setup& setup, const Position& root, const Evaluator& evaluator,
                       Table& table)
    : setup_(setup), root_(root), evaluator_(evaluator), table_(table) {
  if (root.die == 0) return;
  for (const Move& move : LegalMoves(setup, root)) moves_[move_count_++].move = move;
  live_count_ = move_count_;
}

bool Expectimax::Deepen(Budget* budget, int kept_count) {
  budget_ = depth_ > 0 ? budget : nullptr;
  if (root_.die == 0) {
    const Verdict deeper = BeforeRoll(root_, depth_ + 1);
    if (stopped_) return false;
    verdict_ = deeper;
    ++depth_;
    return true;
  }

  std::array<RatedMove, MoveList::kCapacity> deeper;
  for (int i = 0; i < live_count_; ++i) {
    deeper[i] = Rate(root_, moves_[i].move, depth_);
    if (ForgoesALap(setup_, root_, deeper[i].move) && !IsSureWin(deeper[i])) deeper[i].value -= 1;
  }
  if (stopped_) return false;
  ++depth_;
  std::copy_n(deeper.begin(), live_count_, moves_.begin());
  SortByValue(std::span(moves_).first(live_count_));

  verdict_ = moves_[0].verdict;
  verdict_.is_proven &= ShareOf(verdict_.chances, setup_.SideOf(root_.mover)) == 1 ||
                        std::ranges::all_of(moves(), &Verdict::is_proven, &RatedMove::verdict);
  const float floor = FloorBelow(moves_[0].value, kRootMargin / static_cast<float>(depth_));
  while (live_count_ > kept_count && moves_[live_count_ - 1].value < floor) --live_count_;
  return true;
}

// `depth` more plies are searched after the move.
RatedMove Expectimax::Rate(const Position& position, const Move& move, int depth) {
  Position after = position;
  MakeMove(setup_, after, move);
  const Verdict verdict = BeforeRoll(after, depth);
  return {move, verdict, verdict.values[position.mover]};
}

Verdict Expectimax::BeforeRoll(const Position& position, int depth) {
  ++node_count_;
  if (position.IsOver()) return {evaluator_.Evaluate(setup_, position, patience_), true};
  const auto [entry, key] = table_.SlotFor(position, patience_, depth);
  if (entry.key == key) return entry.verdict;
  const Verdict verdict = depth == 0 ? Verdict{evaluator_.Evaluate(setup_, position, patience_)}
                                     : OverAllRolls(position, depth);
  if (!stopped_) entry = {key, verdict};
  return verdict;
}

Verdict Expectimax::OverAllRolls(Position position, int depth) {
  stopped_ = stopped_ || (budget_ != nullptr && budget_->Exhausted(node_count_));
  Verdict sum = {{}, true};
  for (position.die = 1; position.die <= kFaceCount && !stopped_; ++position.die) {
    const Verdict rolled = AfterRoll(position, depth);
    sum.Add(rolled, 1);
    sum.is_proven &= rolled.is_proven;
  }
  // Divided last, so that six sure wins make exactly one.
  for (float& chance : sum.chances) chance /= kFaceCount;
  sum.Discount(DiscountIn(setup_, position, patience_) / kFaceCount);
  return sum;
}

Verdict Expectimax::AfterRoll(const Position& position, int depth) {
  RatedMove best = {.value = -1};
  RatedMove second = best;
  bool all_end = true;
  const MoveList moves = LegalMoves(setup_, position);
  for (const Move& move : moves) {
    if (ForgoesALap(setup_, position, move)) continue;
    const RatedMove rated = Rate(position, move, 0);
    if (IsSureWin(rated)) return rated.verdict;
    all_end &= rated.verdict.is_proven;
    if (rated.value > second.value) second = rated;
    if (second.value > best.value) std::swap(best, second);
  }
  if (depth > 1 && !all_end) {
    const bool has_rival = second.value > FloorBelow(best.value, kRivalMargin);
    best = Rate(position, best.move, depth - 1);
    if (has_rival) second = Rate(position, second.move, depth - 1);
    if (has_rival && second.value > best.value) best = second;
  }
  best.verdict.is_proven &= all_end || moves.size() == 1;
  return best.verdict;
}

}  // namespace brett::hatt
