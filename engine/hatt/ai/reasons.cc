#include "engine/hatt/ai/reasons.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "engine/hatt/rules/threats.h"

namespace brett::hatt {
namespace {

// "2 green hats and 1 blue hat"
std::string NameHats(Hats hats, ColourSet colours) {
  std::vector<std::string> parts;
  for (int colour = 0; colour < kColourCount; ++colour) {
    const int count = Has(colours, colour) ? hats.Of(colour) : 0;
    if (count > 0)
      parts.push_back(
          absl::StrCat(count, " ", kColourNames[colour], count == 1 ? " hat" : " hats"));
  }
  return absl::StrJoin(parts, " and ");
}

// "green with a 2 or 5, blue with a 1"
std::string NameAttackers(const Threats& threats, int victim, Field field) {
  std::vector<std::string> parts;
  for (int later = 1; later < kColourCount; ++later) {
    const int attacker = (victim + later) % kColourCount;
    std::vector<int> faces;
    for (int face = 1; face <= kFaceCount; ++face) {
      if ((threats.By(attacker, victim, field) >> (face - 1)) % 2 == 1) faces.push_back(face);
    }
    if (faces.empty()) continue;
    parts.push_back(absl::StrCat(kColourNames[attacker], " with a ", absl::StrJoin(faces, " or ")));
  }
  return absl::StrJoin(parts, ", ");
}

void AddLapReason(const Setup& setup, const Position& before, const Position& after,
                  const Move& move, const Effects& effects, std::vector<Reason>& reasons) {
  const size_t steps_left = setup.board->plan().circle.size() - after.laps[before.mover].steps;
  if (effects.regained > 0) {
    reasons.push_back({"completes_lap", "completes the lap, which returns every lost hat"});
  } else if (move.announces) {
    reasons.push_back(
        {"announces_lap", absl::StrCat("announces a lap; steps to go: ", steps_left)});
  } else if (effects.runs_lap) {
    reasons.push_back(
        {"continues_lap", absl::StrCat("continues the lap; steps to go: ", steps_left)});
  } else if (before.laps[before.mover].direction != 0) {
    reasons.push_back({"ends_lap", "gives up the lap"});
  }
}

void AddRiskReasons(const Setup& setup, const Position& after, int mover, Field destination,
                    std::vector<Reason>& reasons) {
  const Threats threats(setup, after);
  FieldSet named = 0;
  for (const Stack& stack : after.stacks[mover]) {
    const float risk = threats.Risk(mover, stack.field);
    if (risk == 0 || Holds(named, stack.field)) continue;
    named |= Just(stack.field);
    reasons.push_back({stack.field == destination ? "at_risk" : "leaves_at_risk",
                       absl::StrFormat("%s can be taken before the next turn: %.0f%% (%s)",
                                       setup.board->plan().NameOf(stack.field), 100 * risk,
                                       NameAttackers(threats, mover, stack.field))});
  }
  if (named == 0) reasons.push_back({"safe", "no pile can be taken before the next turn"});
}

}  // namespace

std::vector<Reason> ReasonsFor(const Setup& setup, const Position& position, const Move& move) {
  const int mover = position.mover;
  Position after = position;
  const Effects effects = MakeMove(setup, after, move);

  std::vector<Reason> reasons;
  if (effects.captured_on != 0) {
    reasons.push_back({"captures", "takes " + NameHats(effects.captured, setup.colours)});
  }
  if (effects.delivered.Among(setup.OpponentsOf(mover)) > 0) {
    reasons.push_back(
        {"brings_home",
         absl::StrCat("brings ", NameHats(effects.delivered, setup.OpponentsOf(mover)),
                      " home, out of the game")});
  }
  if (effects.delivered.Among(setup.SideOf(mover)) > 0) {
    reasons.push_back({"frees", "frees " + NameHats(effects.delivered, setup.SideOf(mover))});
  }
  if (setup.board->plan().zone_colours[move.route->to] == mover) {
    reasons.push_back({"free_zone", "reaches a free zone"});
  }
  AddLapReason(setup, position, after, move, effects, reasons);
  if (after.ending == Ending::kLastSide) {
    reasons.push_back({"wins", "leaves no opposing hat free, and wins"});
  } else if (after.ending == Ending::kQuietLimit) {
    reasons.push_back({"quiet_limit", "ends the game by the quiet limit"});
  } else {
    AddRiskReasons(setup, after, mover, move.route->to, reasons);
  }
  return reasons;
}

}  // namespace brett::hatt
