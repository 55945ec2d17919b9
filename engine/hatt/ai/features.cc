// Compiled once for each instruction set.
#include "engine/hatt/ai/features.h"

#include <algorithm>
#include <cassert>

#include "engine/hatt/ai/cpu_path.h"
#include "engine/hatt/ai/layer_kernels.h"
#include "engine/hatt/ai/survey.h"

BRETT_TARGET_BEGIN
namespace brett::hatt::BRETT_TARGET {
namespace {

constexpr FaceSet kAllFaces = (1 << kFaceCount) - 1;

// Numbers the inputs in the order in which they are written.
struct InputWriter {
  Inputs::Entry* out;
  int next = 0;

  // Takes up `choices` inputs, and sets one of them: the last if `choice` is beyond it. It has no
  // branch, since one could not be predicted.
  void OneOf(int choices, int choice, float value = 1) {
    *out = {next + std::min(choice, choices - 1), value};
    out += value > 0 ? 1 : 0;
    next += choices;
  }
  void Add(float value) { OneOf(1, 0, value); }
  void Flag(bool value) { Add(value ? 1 : 0); }
  void Count(int count) { Add(static_cast<float>(count) * (1.0F / 3)); }
};

class SeatDescriber {
 public:
  SeatDescriber(const Setup& setup, const Position& position, const Seating& seating,
                const Survey& survey, int seat)
      : setup_(setup),
        board_(*setup.board),
        position_(position),
        seating_(seating),
        survey_(survey),
        seat_(seat),
        colour_(seating.colours[seat]),
        stacks_(position.stacks[colour_]),
        home_(setup.StartOf(colour_)),
        // The next seat is always an opponent's.
        enemy_(survey.presence[seating.colours[(seat + 1) % seating.count]]) {
    for (int later = 2; later < seating.count; ++later) {
      const int other = seating.colours[(seat + later) % seating.count];
      if (IsOpponent(other)) enemy_.Add(survey.presence[other]);
    }
    enemy_.in_range &= ~board_.Shelters(colour_);
    enemy_.in_double_range &= ~board_.Shelters(colour_);
    for (int i = 0; i < stacks_.size(); ++i) {
      const bool repeats = i > 0 && stacks_[i].field == stacks_[i - 1].field;
      escapes_[i] = repeats ? escapes_[i - 1] : FacesThatAvoid(enemy_.in_range, stacks_[i].field);
    }
  }

  void Write(InputWriter& in) const {
    in.next = FirstInputOf(seat_);
    WriteHats(in);
    WriteStanding(in);
    WriteRisk(in);
    WriteAttack(in);
    WriteWaysOut(in);
    WriteTowers(in);
    if (setup_.lap) WriteLap(in);
    in.next = FirstInputOf(seat_) + kSummaryInputs;
    WriteRoom(in);
    const int first_pile_input = in.next;
    for (int i = 0; i < stacks_.size(); ++i) {
      in.next = first_pile_input;
      if (stacks_[i].field != home_) WritePile(in, stacks_[i], escapes_[i]);
      assert(in.next <= FirstInputOf(seat_ + 1));
    }
  }

 private:
  bool IsOpponent(int other) const { return Has(setup_.OpponentsOf(colour_), other); }
  bool IsSheltered(Field field) const { return Holds(board_.Shelters(colour_), field); }

  // The rolls with which a pile can land outside `danger`.
  FaceSet FacesThatAvoid(FieldSet danger, Field from) const {
    FaceSet faces = 0;
#pragma GCC unroll 6
    for (int face = 0; face < kFaceCount; ++face) {
      faces |= static_cast<int>((board_.ReachOf(from).ends[face] & ~danger) != 0) << face;
    }
    return faces;
  }

  void WriteHats(InputWriter& in) const {
    int sheltered = 0;
    std::array<int, 4> by_nearness{};  // Of the others, by how near an opponent stands.
    for (const Stack& stack : stacks_) {
      if (IsSheltered(stack.field)) {
        ++sheltered;
      } else {
        ++by_nearness[static_cast<int>(Holds(enemy_.in_range, stack.field)) +
                      static_cast<int>(Holds(enemy_.within_9, stack.field)) +
                      static_cast<int>(Holds(enemy_.within_12, stack.field))];
      }
    }
    const int at_home = survey_.at_home[colour_];
    in.OneOf(kMaxHats + 1, stacks_.size());
    in.Count(stacks_.size());
    in.Count(at_home);
    in.Flag(at_home > 0);
    in.Count(sheltered - at_home);
    for (const int count : by_nearness) in.Count(count);

    int held_by_opponents = 0;
    for (int other = 0; other < kColourCount; ++other) {
      if (IsOpponent(other)) held_by_opponents += survey_.prisoners[other].Of(colour_);
    }
    in.Count(held_by_opponents);
  }

  // What the quiet limit would bring.
  void WriteStanding(InputWriter& in) const {
    int best_other = 0;
    for (int other = 0; other < kColourCount; ++other) {
      if (!IsOpponent(other)) continue;
      best_other = std::max(best_other, position_.FreeHats(setup_.SideOf(other)));
    }
    in.OneOf(5, std::max(position_.FreeHats(setup_.SideOf(colour_)) - best_other + 2, 0));
    for (const float urgency : survey_.urgency) in.Add(2 * urgency * survey_.leaders[colour_]);
  }

  void WriteRisk(InputWriter& in) const {
    const Threats& threats = survey_.threats;
    std::array<FaceSet, kColourCount - 1> by_later_seat{};
    float piles = 0;
    float friends = 0;
    float prisoners = 0;
    float worst = 0;
    float avenged = 0;  // The risk that the capturer can be taken in turn.
    for (const auto& [owner, stack] : survey_.exposed()) {
      if (owner != colour_) continue;
      for (int later = 1; later < seating_.count; ++later) {
        const int attacker = seating_.colours[(seat_ + later) % seating_.count];
        by_later_seat[later - 1] |= threats.By(attacker, colour_, stack.field);
      }
      const float risk = threats.Risk(colour_, stack.field);
      piles += risk;
      friends += risk * static_cast<float>(stack.under.Among(setup_.SideOf(colour_)));
      prisoners += risk * static_cast<float>(stack.under.Among(setup_.OpponentsOf(colour_)));
      worst = std::max(worst, risk);
      avenged += 3 * risk * ChanceOf(threats.Reach(colour_, stack.field));
    }
    for (const FaceSet faces : by_later_seat) in.Add(3 * ChanceOf(faces));
    for (const float loss : {piles, friends, prisoners, worst, avenged}) in.Add(3 * loss);
  }

  void WriteAttack(InputWriter& in) const {
    FaceSet any = 0;
    FaceSet unanswered = 0;
    FaceSet on_leader = 0;
    float targets = 0;
    float rescued = 0;
    float avenged = 0;
    for (const auto& [victim, stack] : survey_.exposed()) {
      const FaceSet faces = survey_.threats.By(colour_, victim, stack.field);
      if (faces == 0) continue;
      const float risk = survey_.threats.Risk(colour_, stack.field);
      any |= faces;
      if (risk == 0) unanswered |= faces;
      if (survey_.leaders[victim] > 0) on_leader |= faces;
      targets += ChanceOf(faces);
      rescued += ChanceOf(faces) * static_cast<float>(stack.under.Among(setup_.SideOf(colour_)));
      avenged += 3 * ChanceOf(faces) * risk;
    }
    for (const FaceSet faces : {any, unanswered, on_leader}) in.Add(3 * ChanceOf(faces));
    for (const float gain : {targets, rescued, avenged}) in.Add(3 * gain);
  }

  // A player must move, so what matters is how many rolls leave somewhere safe to go.
  void WriteWaysOut(InputWriter& in) const {
    FaceSet safe = 0;
    FaceSet safe_afield = 0;  // Without bringing out another hat.
    FaceSet to_zone = 0;
    FaceSet cornered = 0;  // The rolls with which some threatened pile cannot get away.
    int choice_count = 0;
    int zone_chances = 0;
    int cramped_count = 0;
    for (int i = 0; i < stacks_.size(); ++i) {
      const Field field = stacks_[i].field;
      const FaceSet zone_faces = board_.ReachOf(field).to_zone[colour_];
      to_zone |= zone_faces;
      safe |= escapes_[i];
      if (field == home_) continue;
      safe_afield |= escapes_[i];
      choice_count += CountFaces(escapes_[i]);
      zone_chances += CountFaces(zone_faces);
      cramped_count += escapes_[i] == kAllFaces ? 0 : 1;
      if (Holds(enemy_.in_range, field)) cornered |= kAllFaces ^ escapes_[i];
    }
    in.Add(2 * ChanceOf(kAllFaces ^ safe));
    in.Add(ChanceOf(kAllFaces ^ safe_afield));
    in.Add(ChanceOf(to_zone));
    in.Add(2 * ChanceOf(cornered));
    in.Add(static_cast<float>(choice_count) / 18);
    in.Count(zone_chances);
    in.Count(cramped_count);
  }

  void WriteTowers(InputWriter& in) const {
    for (const ColourSet kind : {setup_.SideOf(colour_), setup_.OpponentsOf(colour_)}) {
      float near_home = 0;
      float in_range_of_home = 0;
      for (const Stack& stack : stacks_) {
        if (!stack.IsTower()) continue;
        const int distance = board_.Distance(stack.field, home_);
        const auto hats = static_cast<float>(stack.under.Among(kind));
        near_home += hats * static_cast<float>(std::max(0, 24 - distance)) / 24;
        if (distance <= kFaceCount) in_range_of_home += hats;
      }
      in.Count(survey_.prisoners[colour_].Among(kind));
      in.Add(near_home / 2);
      in.Add(in_range_of_home / 3);
    }
  }

  void WriteLap(InputWriter& in) const {
    const Lap& lap = position_.laps[colour_];
    const auto length = static_cast<float>(board_.plan().circle.size());
    const float progress =
        lap.direction == 0 ? 0 : 1 - (length - static_cast<float>(lap.steps)) / 52;
    in.Flag(setup_.hats > 1 && stacks_.size() == 1);
    in.Flag(lap.direction != 0);
    in.Add(progress);
    in.Add(progress * progress * progress);
    in.Add(progress * static_cast<float>(setup_.hats - 1) / 3);
  }

  // A hunt is won by leaving the prey ever less of the board.
  void WriteRoom(InputWriter& in) const {
    const Presence::Steps& own = survey_.presence[colour_].nearest;
    uint8_t reached_first = 0;
    uint8_t reached_safely = 0;
    for (int field = 0; field < kMaxFields; ++field) {
      const uint8_t theirs = enemy_.nearest[field];
      reached_first += static_cast<uint8_t>(own[field] < theirs);
      reached_safely += static_cast<uint8_t>(own[field] < theirs) & (theirs > kFaceCount ? 1 : 0);
    }
    in.Add(static_cast<float>(reached_first) / 40);
    in.Add(static_cast<float>(reached_safely) / 30);
    in.OneOf(kMaxHats + 1, stacks_.size() - survey_.at_home[colour_]);
    in.OneOf(14, enemy_.nearest[home_]);

    // A runner has one way to go, so what lies ahead of it decides the lap.
    const Lap& lap = position_.laps[colour_];
    FaceSet safe_ahead = 0;
    for (int die = 1; die <= kFaceCount && lap.direction != 0; ++die) {
      for (const Route& route : board_.Routes(stacks_[0].field, die)) {
        const bool is_safe = route.direction == lap.direction && !Holds(enemy_.in_range, route.to);
        safe_ahead |= static_cast<int>(is_safe) << (die - 1);
      }
    }
    in.Add(ChanceOf(safe_ahead));
    const int steps_left = static_cast<int>(board_.plan().circle.size()) - lap.steps;
    in.OneOf(13, (steps_left - 1) / 3, lap.direction != 0 ? 1 : 0);
  }

  // All of a seat's piles share these inputs.
  void WritePile(InputWriter& in, const Stack& stack, FaceSet escapes) const {
    constexpr int kFar = 20;
    const Field field = stack.field;
    const int sheltered = IsSheltered(field) ? 1 : 0;
    const int nearest = std::min<int>(enemy_.nearest[field], kFar);
    const int way_home = board_.Distance(field, home_);
    in.OneOf(2 * (kFar + 1), 2 * nearest + sheltered);
    in.OneOf(kFar + 1, enemy_.second_nearest[field]);
    in.OneOf(14, survey_.presence[colour_].second_nearest[field]);  // The nearest is itself.
    in.OneOf(26, way_home);
    in.OneOf(10, board_.ReachOf(field).zone_distance[colour_]);
    in.OneOf(2 * (kFaceCount + 1), 2 * CountFaces(escapes) + sheltered);
    in.Add(escapes == kAllFaces
               ? 0
               : 2 * ChanceOf(kAllFaces ^ FacesThatAvoid(enemy_.in_double_range, field)));
    if (!stack.IsTower()) return;
    const auto friends = static_cast<float>(stack.under.Among(setup_.SideOf(colour_)));
    const auto prisoners = static_cast<float>(stack.under.Total()) - friends;
    in.OneOf(14, nearest, (friends + prisoners) / 2);
    in.OneOf(kFaceCount + 1, CountFaces(escapes), (friends + prisoners) / 2);
    in.OneOf(26, way_home, friends / 2);
    in.OneOf(26, way_home, prisoners / 2);
  }

  const Setup& setup_;
  const Board& board_;
  const Position& position_;
  const Seating& seating_;
  const Survey& survey_;
  const int seat_;
  const int colour_;
  const Stacks& stacks_;
  const Field home_;
  Presence enemy_;
  std::array<FaceSet, kMaxHats> escapes_;  // For each pile, the rolls that can take it to safety.
};

// Patience is shared between the two nearest of four steps, each four times the last.
void WritePatience(InputWriter& in, int patience) {
  static_assert(kMostPatience == kLeastPatience * 4 * 4 * 4);
  int step = 0;
  int lower = kLeastPatience;
  for (; 4 * lower < patience; lower *= 4) ++step;
  const float upper_part = (1 - static_cast<float>(lower) / static_cast<float>(patience)) * 4 / 3;
  InputWriter upper = in;
  upper.OneOf(4, step + 1, upper_part);
  in.out = upper.out;
  in.OneOf(4, step, 1 - upper_part);
}

[[gnu::flatten]] void Describe(const Setup& setup, const Position& position, const Seating& seating,
                               int patience, Inputs& out) {
  const Survey survey(setup, position);
  InputWriter in = {out.entries.data()};
  in.OneOf(3, seating.count - 2);
  for (const bool rule : {setup.teams, setup.sweep, setup.lap, survey.quiet_limit == 0})
    in.Flag(rule);
  for (const float urgency : survey.urgency) in.Add(urgency);
  in.Add(std::max(0.0F, static_cast<float>(100 - setup.board->field_count()) / 50));
  if (survey.quiet_limit == 0) WritePatience(in, patience);

  for (int seat = 0; seat < seating.count; ++seat) {
    SeatDescriber(setup, position, seating, survey, seat).Write(in);
  }
  out.count = static_cast<int>(in.out - out.entries.data());
}

}  // namespace

extern const CpuPath kCpuPath = {&Describe, &RunNetwork};

}  // namespace brett::hatt::BRETT_TARGET
BRETT_TARGET_END
