#include "engine/hatt/ai/expectimax.h"

#include <algorithm>
#include <limits>

#include "engine/hatt/ai/endings.h"
#include "engine/hatt/ai/threats.h"

namespace brett::hatt {
namespace {

// Below the root, only the move that looks best is searched deeper, and the second best if it is
// this close.
constexpr float kRivalMargin = 0.002F;
// At the root, a move is dropped once it is this far behind, divided by the depth.
constexpr float kRootMargin = 0.06F;

// With no quiet limit nothing forces a fight, and safe shuttling would look best for ever. So after
// this many quiet moves, keeping one's distance begins to cost, and ever more.
constexpr int kPatience = 20;
constexpr float kCostOfDistance = 1e-4F;

float Impatience(const Setup& setup, const Position& after, int colour) {
  if (setup.quiet_limit > 0 || after.quiet <= kPatience) return 0;
  int total_distance = 0;
  for (const Stack& own : after.stacks[colour]) {
    int nearest = kMaxFields;
    for (int other = 0; other < kColourCount; ++other) {
      if (!Has(setup.OpponentsOf(colour), other)) continue;
      for (const Stack& theirs : after.stacks[other]) {
        nearest = std::min(nearest, setup.board->Distance(own.field, theirs.field));
      }
    }
    // Within a roll's reach is near enough.
    total_distance += std::max(nearest, kFaceCount);
  }
  return kCostOfDistance * static_cast<float>(after.quiet - kPatience) *
         static_cast<float>(total_distance) / static_cast<float>(after.stacks[colour].size());
}

// Of many near-equal moves, the one that looks best is often a gamble that the network overrates.
// So each pile that could be taken costs this much, times its risk, for each opponent in the game.
constexpr float kCostOfRisk = 0.05F;

float Caution(const Setup& setup, const Position& after, int colour) {
  if (after.IsOver() || LookUpEnding(setup, after)) return 0;
  const Threats threats(setup, after);
  float risk = 0;
  for (const Stack& stack : after.stacks[colour]) risk += threats.Risk(colour, stack.field);
  int opponent_count = 0;
  for (int other = 0; other < kColourCount; ++other) {
    opponent_count += Has(setup.OpponentsOf(colour), other) && !after.stacks[other].empty() ? 1 : 0;
  }
  return kCostOfRisk * risk * static_cast<float>(opponent_count);
}

// Stable, and unlike std::stable_sort it does not allocate.
void SortByWorth(std::span<RatedMove> moves) {
  for (auto next = moves.begin(); next != moves.end(); ++next) {
    const auto place = std::ranges::upper_bound(moves.begin(), next, next->worth, std::greater(),
                                                &RatedMove::worth);
    std::rotate(place, next, next + 1);
  }
}

}  // namespace

Expectimax::Expectimax(const Setup& setup, const Position& root, const Evaluator& evaluator)
    : setup_(setup), root_(root), evaluator_(evaluator) {
  if (root.die == 0) return;
  for (const Move& move : LegalMoves(setup, root)) moves_[move_count_++].move = move;
  live_count_ = move_count_;
}

bool Expectimax::Deepen(Budget* budget, int kept_count) {
  budget_ = depth_ > 0 ? budget : nullptr;
  if (root_.die == 0) {
    const Prospect deeper = BeforeRoll(root_, depth_ + 1);
    if (stopped_) return false;
    prospect_ = deeper;
    ++depth_;
    return true;
  }

  std::array<RatedMove, MoveList::kCapacity> deeper;
  for (int i = 0; i < live_count_; ++i) deeper[i] = Rate(root_, moves_[i].move, depth_);
  if (stopped_) return false;
  ++depth_;
  std::copy_n(deeper.begin(), live_count_, moves_.begin());
  SortByWorth(std::span(moves_).first(live_count_));

  prospect_ = moves_[0].prospect;
  const bool is_sure_win = ShareOf(prospect_.shares, setup_.SideOf(root_.mover)) == 1;
  prospect_.is_proven &= is_sure_win || std::ranges::all_of(moves(), [](const RatedMove& move) {
                           return move.prospect.is_proven;
                         });
  const float floor = moves_[0].worth - kRootMargin / static_cast<float>(depth_);
  while (live_count_ > kept_count && moves_[live_count_ - 1].worth < floor) --live_count_;
  return true;
}

// `depth` more plies are searched after the move.
RatedMove Expectimax::Rate(const Position& position, const Move& move, int depth) {
  Position after = position;
  MakeMove(setup_, after, move);
  const Prospect prospect = BeforeRoll(after, depth);
  float worth = ShareOf(prospect.shares, setup_.SideOf(position.mover)) -
                Impatience(setup_, after, position.mover) - Caution(setup_, after, position.mover);
  // Announcing a lap binds the runner to nothing, so the same move without it is never better.
  if (setup_.lap && !move.announces && !after.IsOver() &&
      IsLegal(setup_, position, {move.route, move.stack, true}))
    worth -= 1;
  return {move, prospect, worth};
}

Prospect Expectimax::BeforeRoll(Position position, int depth) {
  ++node_count_;
  if (depth == 0 || position.IsOver()) {
    return {evaluator_.Evaluate(setup_, position, setup_.SideOf(root_.mover)), position.IsOver()};
  }
  stopped_ = stopped_ || (budget_ != nullptr && budget_->Exhausted(node_count_));
  Prospect mean = {.shares = {}, .is_proven = true};
  for (position.die = 1; position.die <= kFaceCount && !stopped_; ++position.die) {
    const Prospect rolled = AfterRoll(position, depth);
    for (int colour = 0; colour < kColourCount; ++colour)
      mean.shares[colour] += rolled.shares[colour];
    mean.is_proven &= rolled.is_proven;
  }
  for (float& share : mean.shares) share /= kFaceCount;
  return mean;
}

Prospect Expectimax::AfterRoll(const Position& position, int depth) {
  RatedMove best = {.worth = std::numeric_limits<float>::lowest()};
  RatedMove second = best;
  bool all_end = true;
  const MoveList moves = LegalMoves(setup_, position);
  for (const Move& move : moves) {
    const RatedMove rated = Rate(position, move, 0);
    // Nothing beats winning.
    if (rated.prospect.is_proven &&
        ShareOf(rated.prospect.shares, setup_.SideOf(position.mover)) == 1) {
      return rated.prospect;
    }
    all_end &= rated.prospect.is_proven;
    if (rated.worth > second.worth) second = rated;
    if (second.worth > best.worth) std::swap(best, second);
  }
  if (depth > 1 && !all_end) {
    const bool has_rival = second.worth > best.worth - kRivalMargin;
    best = Rate(position, best.move, depth - 1);
    if (has_rival) second = Rate(position, second.move, depth - 1);
    if (has_rival && second.worth > best.worth) best = second;
  }
  best.prospect.is_proven &= all_end || moves.size() == 1;
  return best.prospect;
}

}  // namespace brett::hatt
