#include "engine/hatt/ai/features.h"

#include <algorithm>
#include <span>

#include "engine/hatt/ai/threats.h"
#include "engine/hatt/rules/moves.h"

namespace brett::hatt {
namespace {

// Trained weights depend on the order in which inputs are written: a change needs a new format.
constexpr int kInputsPerSeat = 60;

class Describer {
 public:
  Describer(const Setup& setup, const Position& position, const Seating& seating)
      : setup_(setup),
        board_(*setup.board),
        position_(position),
        seating_(seating),
        threats_(setup, position),
        leaders_(FinalShares(setup, position)) {
    for (int colour = 0; colour < kColourCount; ++colour) {
      for (const Stack& stack : position.stacks[colour]) {
        const Board::Reach& reach = board_.ReachOf(stack.field);
        cover_[colour].in_range |= reach.any_end;
        cover_[colour].within_9 |= reach.within_9;
        cover_[colour].within_12 |= reach.within_12;
        prisoners_[colour] += stack.under;
        // Most piles are out of everyone's reach, and need no further look.
        exposed_[exposed_count_] = {colour, stack};
        exposed_count_ += threats_.ByAnyone(colour, stack.field) != 0 ? 1 : 0;
      }
    }
    if (setup.quiet_limit == 0) return;
    const auto moves_left = static_cast<float>(setup.quiet_limit - position.quiet);
    urgency_ = {100 / (100 + moves_left), 20 / (20 + moves_left), 3 / (3 + moves_left)};
  }

  void DescribeSeat(int seat, ColourSet hero) {
    next_ = seat * kInputsPerSeat;
    const int colour = seating_.colours[seat];
    Cover danger;
    for (int other = 0; other < kColourCount; ++other) {
      if (!Has(setup_.OpponentsOf(colour), other)) continue;
      danger.in_range |= cover_[other].in_range & ~board_.Shelters(colour);
      danger.within_9 |= cover_[other].within_9;
      danger.within_12 |= cover_[other].within_12;
    }
    Flag(Has(hero, colour));
    DescribeHats(colour, danger);
    DescribeStanding(colour);
    DescribeRisk(seat);
    DescribeAttack(colour);
    DescribeWaysOut(colour, danger.in_range);
    DescribeTowers(colour);
    if (setup_.lap) DescribeLap(colour);
  }

  void DescribeGame() {
    next_ = kColourCount * kInputsPerSeat;
    OneOf(3, seating_.count - 2);
    for (const bool rule : {setup_.teams, setup_.sweep, setup_.lap, setup_.quiet_limit == 0})
      Flag(rule);
    for (const float urgency : urgency_) Add(urgency);
  }

  Inputs Finish() const {
    Inputs inputs;
    inputs.KeepPositive(values_);
    return inputs;
  }

 private:
  struct Exposed {
    int colour;
    Stack stack;
  };

  struct Cover {
    FieldSet in_range = 0;
    FieldSet within_9 = 0;
    FieldSet within_12 = 0;
  };

  void Add(float value) { values_[next_++] = value; }
  void Flag(bool value) { Add(value ? 1 : 0); }
  void Count(int count) { Add(static_cast<float>(count) * (1.0F / 3)); }
  void OneOf(int choices, int choice) {
    values_[next_ + choice] = 1;
    next_ += choices;
  }

  void DescribeHats(int colour, const Cover& danger) {
    int at_home = 0;
    int in_zones = 0;
    std::array<int, 4> by_nearness{};  // Of the others, by how near an opponent stands.
    for (const Stack& stack : position_.stacks[colour]) {
      if (stack.field == setup_.StartOf(colour)) {
        ++at_home;
      } else if (Holds(board_.Shelters(colour), stack.field)) {
        ++in_zones;
      } else {
        ++by_nearness[static_cast<int>(Holds(danger.in_range, stack.field)) +
                      static_cast<int>(Holds(danger.within_9, stack.field)) +
                      static_cast<int>(Holds(danger.within_12, stack.field))];
      }
    }
    OneOf(kMaxHats + 1, position_.stacks[colour].size());
    Count(position_.stacks[colour].size());
    Count(at_home);
    Flag(at_home > 0);
    Count(in_zones);
    for (const int count : by_nearness) Count(count);

    int held_by_opponents = 0;
    for (int other = 0; other < kColourCount; ++other) {
      if (Has(setup_.OpponentsOf(colour), other)) held_by_opponents += prisoners_[other].Of(colour);
    }
    Count(held_by_opponents);
  }

  // What the quiet limit would bring.
  void DescribeStanding(int colour) {
    int best_other = 0;
    for (int other = 0; other < kColourCount; ++other) {
      if (!Has(setup_.OpponentsOf(colour), other)) continue;
      best_other = std::max(best_other, position_.FreeHats(setup_.SideOf(other)));
    }
    OneOf(5, std::clamp(position_.FreeHats(setup_.SideOf(colour)) - best_other, -2, 2) + 2);
    for (const float urgency : urgency_) Add(2 * urgency * leaders_[colour]);
  }

  void DescribeRisk(int seat) {
    const int colour = seating_.colours[seat];
    std::array<FaceSet, kColourCount - 1> by_later_seat{};
    float piles = 0;
    float friends = 0;
    float prisoners = 0;
    float worst = 0;
    float avenged = 0;  // The risk that the capturer can be taken in turn.
    for (const auto& [owner, stack] : std::span(exposed_).first(exposed_count_)) {
      if (owner != colour) continue;
      for (int later = 1; later < seating_.count; ++later) {
        const int attacker = seating_.colours[(seat + later) % seating_.count];
        by_later_seat[later - 1] |= threats_.By(attacker, colour, stack.field);
      }
      const float risk = threats_.Risk(colour, stack.field);
      piles += risk;
      friends += risk * static_cast<float>(stack.under.Among(setup_.SideOf(colour)));
      prisoners += risk * static_cast<float>(stack.under.Among(setup_.OpponentsOf(colour)));
      worst = std::max(worst, risk);
      avenged += 3 * risk * ChanceOf(threats_.Reach(colour, stack.field));
    }
    for (const FaceSet faces : by_later_seat) Add(3 * ChanceOf(faces));
    for (const float loss : {piles, friends, prisoners, worst, avenged}) Add(3 * loss);
  }

  void DescribeAttack(int colour) {
    FaceSet any = 0;
    FaceSet unanswered = 0;
    FaceSet on_leader = 0;
    float targets = 0;
    float rescued = 0;
    float avenged = 0;
    for (const auto& [victim, stack] : std::span(exposed_).first(exposed_count_)) {
      const FaceSet faces = threats_.By(colour, victim, stack.field);
      if (faces == 0) continue;
      const float risk = threats_.Risk(colour, stack.field);
      any |= faces;
      if (risk == 0) unanswered |= faces;
      if (leaders_[victim] > 0) on_leader |= faces;
      targets += ChanceOf(faces);
      rescued += ChanceOf(faces) * static_cast<float>(stack.under.Among(setup_.SideOf(colour)));
      avenged += 3 * ChanceOf(faces) * risk;
    }
    for (const FaceSet faces : {any, unanswered, on_leader}) Add(3 * ChanceOf(faces));
    for (const float gain : {targets, rescued, avenged}) Add(3 * gain);
  }

  // A player must move, so what matters is how many rolls leave somewhere safe to go.
  void DescribeWaysOut(int colour, FieldSet danger) {
    constexpr FaceSet kAllFaces = (1 << kFaceCount) - 1;
    FaceSet safe = 0;
    FaceSet safe_afield = 0;  // Without bringing out another hat.
    FaceSet to_zone = 0;
    FaceSet cornered = 0;  // The rolls with which some threatened pile cannot get away.
    int choice_count = 0;
    int zone_chances = 0;
    int cramped_count = 0;
    for (const Stack& stack : position_.stacks[colour]) {
      const Board::Reach& reach = board_.ReachOf(stack.field);
      FaceSet faces = 0;
#pragma GCC unroll 6
      for (int face = 0; face < kFaceCount; ++face) {
        faces |= static_cast<int>((reach.ends[face] & ~danger) != 0) << face;
      }
      to_zone |= reach.to_zone[colour];
      safe |= faces;
      if (stack.field == setup_.StartOf(colour)) continue;
      safe_afield |= faces;
      choice_count += CountFaces(faces);
      zone_chances += CountFaces(reach.to_zone[colour]);
      cramped_count += faces == kAllFaces ? 0 : 1;
      if (Holds(danger, stack.field)) cornered |= kAllFaces ^ faces;
    }
    Add(2 * ChanceOf(kAllFaces ^ safe));
    Add(ChanceOf(kAllFaces ^ safe_afield));
    Add(ChanceOf(to_zone));
    Add(2 * ChanceOf(cornered));
    Add(static_cast<float>(choice_count) / 18);
    Count(zone_chances);
    Count(cramped_count);
  }

  void DescribeTowers(int colour) {
    for (const ColourSet kind : {setup_.SideOf(colour), setup_.OpponentsOf(colour)}) {
      float near_home = 0;
      float in_range_of_home = 0;
      for (const Stack& stack : position_.stacks[colour]) {
        if (!stack.IsTower()) continue;
        const int distance = board_.Distance(stack.field, setup_.StartOf(colour));
        const auto hats = static_cast<float>(stack.under.Among(kind));
        near_home += hats * static_cast<float>(std::max(0, 24 - distance)) / 24;
        if (distance <= kFaceCount) in_range_of_home += hats;
      }
      Count(prisoners_[colour].Among(kind));
      Add(near_home / 2);
      Add(in_range_of_home / 3);
    }
  }

  void DescribeLap(int colour) {
    const Lap& lap = position_.laps[colour];
    const auto length = static_cast<float>(board_.plan().circle.size());
    const float progress =
        lap.direction == 0 ? 0 : 1 - (length - static_cast<float>(lap.steps)) / 52;
    Flag(setup_.hats > 1 && position_.stacks[colour].size() == 1);
    Flag(lap.direction != 0);
    Add(progress);
    Add(progress * progress * progress);
    Add(progress * static_cast<float>(setup_.hats - 1) / 3);
  }

  const Setup& setup_;
  const Board& board_;
  const Position& position_;
  const Seating& seating_;
  const Threats threats_;
  const Shares leaders_;
  std::array<Cover, kColourCount> cover_;
  std::array<Hats, kColourCount> prisoners_;
  std::array<float, 3> urgency_{};  // How near the quiet limit is, on three scales.
  std::array<Exposed, kColourCount * kMaxHats + 1> exposed_;
  int exposed_count_ = 0;
  std::array<float, Network::kInputs> values_{};
  int next_ = 0;
};

}  // namespace

Seating SeatingOf(const Setup& setup, const Position& position) {
  Seating seating;
  for (int i = 0; i < kColourCount; ++i) {
    const int colour = (position.mover + i) % kColourCount;
    // Only a partner can bring back a colour that has no free hat.
    if (setup.teams || !position.stacks[colour].empty()) seating.colours[seating.count++] = colour;
  }
  seating.side_count = setup.teams ? 2 : seating.count;
  return seating;
}

Inputs FeaturesOf(const Setup& setup, const Position& position, const Seating& seating,
                  ColourSet hero) {
  Describer describer(setup, position, seating);
  for (int seat = 0; seat < seating.count; ++seat) describer.DescribeSeat(seat, hero);
  describer.DescribeGame();
  return describer.Finish();
}

}  // namespace brett::hatt
