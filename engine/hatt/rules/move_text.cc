#include "engine/hatt/rules/move_text.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "base/status.h"
#include "base/text.h"
#include "engine/hatt/rules/position_text.h"

namespace brett::hatt {
namespace {

// What the text of a move says, before the rules have had their word.
struct WrittenMove {
  std::vector<Field> fields;  // From where it begins; those in between may be left out.
  std::optional<ParsedPile> pile;
  bool announces = false;
};

absl::StatusOr<WrittenMove> ReadMove(const BoardPlan& plan, absl::string_view text) {
  WrittenMove written = {.announces = absl::ConsumeSuffix(&text, "!")};
  std::vector<absl::string_view> names = absl::StrSplit(text, '-');
  if (names.size() < 2) return Invalid("is not of the form FROM-TO");
  if (absl::ConsumeSuffix(names.data(), ")")) {
    const std::pair<absl::string_view, absl::string_view> parts =
        absl::StrSplit(names[0], absl::MaxSplits('(', 1));
    const absl::StatusOr<ParsedPile> pile = ParsePile(parts.second);
    if (!pile.ok()) return Invalid("names no pile: ", pile.status().message());
    names[0] = parts.first;
    written.pile = *pile;
  }
  for (const absl::string_view name : names) {
    const std::optional<Field> field = plan.Find(name);
    if (!field) return Invalid("names the unknown field ", Quote(name));
    written.fields.push_back(*field);
  }
  return written;
}

absl::StatusOr<int> FindStack(const Position& position, const WrittenMove& written) {
  const Stacks& stacks = position.stacks[position.mover];
  const auto fits = [&](const Stack& stack) {
    return stack.field == written.fields.front() &&
           (!written.pile ||
            (written.pile->top == position.mover && written.pile->under == stack.under));
  };
  const Stack* found = std::ranges::find_if(stacks, fits);
  if (found == stacks.end())
    return Invalid("moves no pile of ", kColourNames[position.mover], "'s");
  if (std::ranges::any_of(stacks,
                          [&](const Stack& other) { return fits(other) && other != *found; })) {
    return Invalid("does not say which of the piles there to move");
  }
  return static_cast<int>(found - stacks.begin());
}

absl::Status WhyIllegal(const Setup& setup, const Position& position, const Move& move) {
  if (move.route->home_of == int{position.mover} && !move.announces) {
    return Invalid("takes a lone hat home, which only a tower may");
  }
  if (!move.announces) return Invalid("enters another colour's start field");
  if (!setup.lap) return Invalid("announces a lap, which these rules do not have");
  return Invalid("cannot announce a lap: that takes a last pile on a new way along the circle");
}

}  // namespace

std::string MoveText(const Setup& setup, const Position& position, const MoveList& legal,
                     const Move& move) {
  const BoardPlan& plan = setup.board->plan();
  const Stacks& stacks = position.stacks[position.mover];
  const Stack& stack = stacks[move.stack];
  std::string text = plan.NameOf(stack.field);
  if (std::ranges::any_of(stacks, [&](const Stack& other) {
        return other.field == stack.field && other != stack;
      })) {
    absl::StrAppend(&text, "(", PileText(position.mover, stack.under), ")");
  }
  const bool needs_route = std::ranges::any_of(legal, [&](const Move& other) {
    return other.stack == move.stack && other.announces == move.announces &&
           other.route->to == move.route->to && other.route != move.route;
  });
  for (int step = needs_route ? 0 : position.die - 1; step < position.die; ++step) {
    absl::StrAppend(&text, "-", plan.NameOf(move.route->steps[step]));
  }
  return move.announces ? text + "!" : text;
}

absl::StatusOr<Move> ParseMove(const Setup& setup, const Position& position, const MoveList& legal,
                               absl::string_view text) {
  BRETT_ASSIGN_OR_RETURN(const WrittenMove written, ReadMove(setup.board->plan(), text));
  BRETT_ASSIGN_OR_RETURN(const int stack, FindStack(position, written));

  absl::Status problem = Invalid("is not a route of exactly ", int{position.die}, " steps");
  const Move* found = nullptr;
  for (const Route& route : setup.board->Routes(written.fields.front(), position.die)) {
    const bool follows = written.fields.size() == 2
                             ? route.to == written.fields.back()
                             : std::ranges::equal(std::span(written.fields).subspan(1),
                                                  std::span(route.steps).first(position.die));
    if (!follows) continue;
    const Move move = {&route, stack, written.announces};
    if (!IsLegal(setup, position, move)) {
      problem = WhyIllegal(setup, position, move);
      continue;
    }
    const Move* listed = std::ranges::find_if(legal, [&](const Move& other) {
      return other.stack == stack && AreAlike(setup, position, other, move);
    });
    if (found != nullptr && found != listed) {
      return Invalid("has routes with different results; write every field of one");
    }
    found = listed;
  }
  if (found == nullptr) return problem;
  return *found;
}

}  // namespace brett::hatt
