#include "engine/hatt/state.h"

#include <algorithm>

#include "absl/strings/str_join.h"
#include "base/status.h"
#include "engine/hatt/rules/move_text.h"
#include "engine/hatt/rules/position_text.h"

namespace brett::hatt {
namespace {

const char* NameOf(Ending ending) {
  if (ending == Ending::kLastSide) return "last_side";
  return ending == Ending::kQuietLimit ? "quiet_limit" : "resignation";
}

std::vector<std::string> NameEffects(const Position& before, const Move& move,
                                     const Effects& effects) {
  std::vector<std::string> names;
  const bool was_running = before.laps[before.mover].direction != 0;
  if (effects.delivered.Total() > 0) names.emplace_back("goes_home");
  if (was_running && (move.announces || !effects.runs_lap)) names.emplace_back("ends_lap");
  if (effects.regained > 0) {
    names.emplace_back("completes_lap");
  } else if (effects.runs_lap) {
    names.emplace_back(move.announces ? "announces_lap" : "continues_lap");
  }
  return names;
}

}  // namespace

std::string HattState::Text() const { return PositionText(setup_, position_); }

std::string HattState::CanonicalKey() const { return CanonicalText(setup_, position_); }

std::vector<Pile> HattState::Piles() const {
  std::vector<Pile> piles;
  for (int top = 0; top < kColourCount; ++top) {
    for (const Stack& stack : position_.stacks[top]) {
      Pile pile = {setup_.board->plan().NameOf(stack.field), {kColourNames[top]}};
      for (int colour = 0; colour < kColourCount; ++colour) {
        pile.colours.insert(pile.colours.end(), stack.under.Of(colour), kColourNames[colour]);
      }
      piles.push_back(std::move(pile));
    }
  }
  std::ranges::sort(piles, {}, [](const Pile& pile) { return std::tie(pile.field, pile.colours); });
  return piles;
}

std::vector<Progress> HattState::Progresses() const {
  std::vector<Progress> progresses;
  if (const int limit = QuietLimitIn(setup_, position_); limit > 0)
    progresses.push_back({"quiet", {}, position_.quiet, limit});
  const int lap_length = static_cast<int>(setup_.board->plan().circle.size());
  for (int colour = 0; colour < kColourCount; ++colour) {
    const Lap& lap = position_.laps[colour];
    if (lap.direction != 0)
      progresses.push_back({"lap", kColourNames[colour], lap.steps, lap_length});
  }
  return progresses;
}

Options HattState::OptionsOnceLeftBy(const std::vector<Colour>& people) const {
  ColourSet colours = 0;
  for (const Colour colour : people) colours |= Only(*FindColour(colour));
  if (QuietLimitIn(setup_, position_) > 0 || !AreOut(setup_, position_, colours)) return {};
  return {{"people", absl::StrJoin(people, "+")}};
}

Colour HattState::Player() const { return position_.IsOver() ? "" : kColourNames[position_.mover]; }

std::optional<Outcome> HattState::Result() const {
  if (!position_.IsOver()) return std::nullopt;
  const Shares shares = FinalShares(setup_, position_);
  const auto winner_count = std::ranges::count_if(shares, [](float share) { return share > 0; });
  Outcome outcome = {.reason = NameOf(position_.ending)};
  for (int colour = 0; colour < kColourCount; ++colour) {
    if (!Has(setup_.colours, colour)) continue;
    // Worked out again, since a third is coarse as a float.
    const double share = shares[colour] > 0 ? 1 / static_cast<double>(winner_count) : 0;
    outcome.results.push_back({kColourNames[colour], share, position_.stacks[colour].size()});
  }
  return outcome;
}

std::vector<std::string> HattState::ChanceOutcomes() const {
  if (position_.IsOver() || position_.die != 0) return {};
  return {"1", "2", "3", "4", "5", "6"};
}

std::vector<LegalMove> HattState::LegalMoves() const {
  if (position_.die == 0) return {};
  const BoardPlan& plan = setup_.board->plan();
  const MoveList moves = hatt::LegalMoves(setup_, position_);
  std::vector<LegalMove> listed;
  for (const Move& move : moves) {
    LegalMove entry = {.move = MoveText(setup_, position_, moves, move),
                       .from = plan.NameOf(position_.stacks[position_.mover][move.stack].field),
                       .to = plan.NameOf(move.route->to)};
    Position after = position_;
    const Effects effects = MakeMove(setup_, after, move);
    entry.effects = NameEffects(position_, move, effects);
    for (const Field field : std::span(move.route->steps).first(position_.die)) {
      entry.route.push_back(plan.NameOf(field));
      if (Holds(effects.captured_on, field)) entry.captures.push_back(plan.NameOf(field));
    }
    listed.push_back(std::move(entry));
  }
  std::ranges::sort(listed, {}, &LegalMove::move);
  return listed;
}

absl::StatusOr<std::string> HattState::Apply(absl::string_view action) {
  const std::optional<int> face = ParseFace(action);
  if (position_.die == 0) {
    if (!face) return Invalid("is no roll, and the die must be rolled first");
    position_.die = *face;
    return std::string(action);
  }
  if (face) return Invalid("is a roll, but the die already shows ", int{position_.die});
  const MoveList moves = hatt::LegalMoves(setup_, position_);
  BRETT_ASSIGN_OR_RETURN(const Move move, ParseMove(setup_, position_, moves, action));
  std::string text = MoveText(setup_, position_, moves, move);
  MakeMove(setup_, position_, move);
  return text;
}

absl::Status HattState::Resign(Colour colour) {
  const int leaver = *FindColour(colour);
  if (Has(position_.resigned, leaver)) return Invalid("is for a colour that has left already");
  hatt::Resign(setup_, position_, leaver);
  return absl::OkStatus();
}

uint64_t HattState::Perft(int depth) const { return hatt::Perft(setup_, position_, depth); }

}  // namespace brett::hatt
