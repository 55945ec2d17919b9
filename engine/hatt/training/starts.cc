#include "engine/hatt/training/starts.h"

#include <algorithm>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "engine/hatt/ai/baselines.h"

namespace brett::hatt {
namespace {

// A square ring `radius` steps from the middle, with four spokes. Each colour has a zone on its
// spoke, and perhaps two on the ring.
std::shared_ptr<const Board> SpokedBoard(int radius, Random& random) {
  const int spoke_zone = 1 + random.Below(radius - 1);
  const int ring_zone = random.Below(radius);
  std::string fields = "field m 0 0\n";
  std::string lines;
  for (int colour = 0; colour < kColourCount; ++colour) {
    // Takes a place on the first colour's side of the board to this colour's.
    const auto name = [&](int x, int y, bool is_new = false) {
      for (int turn = 0; turn < colour; ++turn) x = -std::exchange(y, x);
      std::string text = absl::StrCat(" x", x + 20, "y", y + 20);
      if (is_new) absl::StrAppend(&fields, "field", text, " ", x, " ", y, "\n");
      return text;
    };
    absl::StrAppend(&lines, "circle");
    for (int x = radius; x > -radius; --x) absl::StrAppend(&lines, name(x, radius, true));
    absl::StrAppend(&lines, "\npath m");
    for (int y = 1; y <= radius + 1; ++y) absl::StrAppend(&lines, name(0, y, y != radius));
    absl::StrAppend(&lines, "\nstart ", kColourNames[colour], name(0, radius + 1), "\nzone ",
                    kColourNames[colour], name(0, spoke_zone),
                    ring_zone > 0 ? name(ring_zone, radius) + name(-ring_zone, radius) : "", "\n");
  }
  return Board::Parse(fields + lines).value();
}

const std::vector<std::shared_ptr<const Board>>& OtherBoards() {
  static const auto boards = [] {
    Random random(1);
    std::vector<std::shared_ptr<const Board>> made;
    for (const int radius : {3, 3, 3, 3, 4, 4, 4, 5, 5, 6, 7, 8})
      made.push_back(SpokedBoard(radius, random));
    return made;
  }();
  return boards;
}

// A short fight without thought leaves positions that real games have.
Position AfterABrawl(const Setup& setup, Position position, Random& random) {
  for (int moves_left = random.Below(200); moves_left > 0; --moves_left) {
    Position next = position;
    next.die = 1 + random.Below(kFaceCount);
    MakeMove(setup, next, ChooseAs(kGreedyScript, setup, next, LegalMoves(setup, next), random));
    if (next.IsOver()) break;
    position = next;
  }
  return position;
}

// Any number of hats, anywhere: this gives won and lost endings, which even games seldom reach.
Position Scattered(const Setup& setup, Random& random) {
  const BoardPlan& plan = setup.board->plan();
  const auto field_afield = [&] {
    while (true) {
      const Field field = random.Below(setup.board->field_count());
      if (std::ranges::count(plan.starts, field) == 0) return field;
    }
  };
  Position position = {.quiet = setup.quiet_limit > 0 ? random.Below(setup.quiet_limit) : 0};
  const int home_percent = random.Below(70);
  for (int colour = 0; colour < kColourCount; ++colour) {
    for (int left = Has(setup.colours, colour) ? 1 + random.Below(setup.hats) : 0; left > 0;
         --left) {
      position.stacks[colour].Add(random.Percent(home_percent) ? setup.StartOf(colour)
                                                               : field_afield());
    }
  }
  for (int colour = 0; colour < kColourCount; ++colour) {
    int lost = Has(setup.colours, colour) ? setup.hats - position.stacks[colour].size() : 0;
    for (; lost > 0 && random.Percent(35); --lost) {
      const int captor = RandomColour(setup.OpponentsOf(colour), random);
      Stack& stack = position.stacks[captor][0];
      if (stack.field != setup.StartOf(captor)) stack.under += Hats::One(colour);
    }
  }
  position.mover = RandomColour(setup.colours, random);
  return position;
}

}  // namespace

Setup RandomSetup(Random& random) {
  Setup setup;
  if (random.Percent(25)) return {.colours = 0b0101, .quiet_limit = random.Percent(30) ? 200 : 0};
  if (random.Percent(66)) {
    setup.teams = random.Percent(14);
  } else if (random.Percent(10)) {
    setup.colours = 0b0111;
  } else {
    setup.colours = random.Percent(88) ? 0b0101 : 0b0011;
  }
  setup.sweep = random.Percent(22);
  setup.lap = random.Percent(18);
  if (random.Percent(4)) setup.hats = 1 + random.Below(kMaxHats);
  if (random.Percent(8)) setup.board = OtherBoards()[random.Next() % OtherBoards().size()];
  if (random.Percent(28)) setup.quiet_limit = random.Percent(85) ? 200 : 10 + random.Below(400);
  return setup;
}

Position RandomStart(const Setup& setup, Random& random) {
  if (random.Percent(30)) return Scattered(setup, random);
  Position position = StartOf(setup);
  position.mover = RandomColour(setup.colours, random);
  return random.Percent(25) ? AfterABrawl(setup, position, random) : position;
}

int RandomColour(ColourSet colours, Random& random) {
  while (true) {
    if (const int colour = random.Below(kColourCount); Has(colours, colour)) return colour;
  }
}

}  // namespace brett::hatt
