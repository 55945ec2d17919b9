#include "engine/lab/hatt/practice.h"

#include <cmath>
#include <optional>

#include "engine/hatt/ai/baselines.h"
#include "engine/hatt/ai/expectimax.h"

namespace brett::lab {
namespace {

using hatt::Baseline;
using hatt::kColourCount;

constexpr size_t kLongestGame = 1500;
constexpr double kExplorationRate = 0.005;

bool Chance(Random& random, int percent) { return random.Below(100) < percent; }

hatt::Setup RandomSetup(Random& random) {
  hatt::Setup setup;
  if (Chance(random, 55)) {
    setup.teams = Chance(random, 15);
  } else if (Chance(random, 20)) {
    setup.colours = 0b0111;
  } else {
    setup.colours = Chance(random, 90) ? 0b0101 : 0b0011;
  }
  setup.sweep = Chance(random, 12);
  setup.lap = Chance(random, 15);
  if (Chance(random, 8)) setup.hats = 1 + random.Below(hatt::kMaxHats);
  setup.quiet_limit = 200;
  if (Chance(random, 14)) setup.quiet_limit = Chance(random, 60) ? 0 : 10 + random.Below(400);
  return setup;
}

// Games against `greedy` are short, so it takes many of them to count for anything.
Baseline RandomBaseline(Random& random) {
  const int draw = random.Below(100);
  if (draw < 30) return Baseline::kGreedy;
  if (draw < 90) return Baseline::kCareful;
  return draw < 99 ? Baseline::kSloppy : Baseline::kRandom;
}

int RandomColour(hatt::ColourSet colours, Random& random) {
  while (true) {
    if (const int colour = random.Below(kColourCount); hatt::Has(colours, colour)) return colour;
  }
}

// Some games begin with a brawl, so that the network also sees lopsided and late positions.
hatt::Position RandomStart(const hatt::Setup& setup, Random& random) {
  hatt::Position position = hatt::StartOf(setup);
  position.mover = RandomColour(setup.colours, random);
  for (int moves_left = Chance(random, 25) ? random.Below(200) : 0; moves_left > 0; --moves_left) {
    hatt::Position next = position;
    next.die = 1 + random.Below(hatt::kFaceCount);
    const hatt::MoveList moves = LegalMoves(setup, next);
    MakeMove(setup, next, moves[ChooseAs(Baseline::kGreedy, setup, next, moves, random)]);
    if (next.IsOver()) break;
    position = next;
  }
  return position;
}

}  // namespace

PracticeGame Practise(const hatt::Evaluator& evaluator, float lambda, Random& random) {
  PracticeGame game = {.setup = RandomSetup(random)};
  const hatt::Setup& setup = game.setup;
  game.hero = Chance(random, 28) ? 0 : setup.SideOf(RandomColour(setup.colours, random));
  std::optional<Baseline> opponent;
  if (game.hero != 0 && Chance(random, 94)) opponent = RandomBaseline(random);

  std::vector<bool> explored;
  hatt::Position position = RandomStart(setup, random);
  while (!position.IsOver() && game.lessons.size() < kLongestGame) {
    game.lessons.push_back({position, evaluator.Evaluate(setup, position, game.hero)});
    position.die = 1 + random.Below(hatt::kFaceCount);
    std::optional<Baseline> player = hatt::Has(game.hero, position.mover) ? std::nullopt : opponent;
    explored.push_back(!player && random.Fraction() < kExplorationRate);
    if (explored.back()) player = Baseline::kRandom;
    if (player) {
      const hatt::MoveList moves = LegalMoves(setup, position);
      MakeMove(setup, position, moves[ChooseAs(*player, setup, position, moves, random)]);
    } else {
      hatt::Expectimax search(setup, position, evaluator);
      search.Deepen(nullptr, 1);
      MakeMove(setup, position, search.moves().front().move);
    }
  }

  // Going backwards, `future` blends the network's view of each later position with the result.
  hatt::Shares future = evaluator.Evaluate(setup, position, game.hero);
  for (size_t i = game.lessons.size(); i-- > 0;) {
    hatt::Shares& target = game.lessons[i].target;
    const hatt::Shares estimate = target;
    if (!explored[i]) target = future;
    for (int colour = 0; colour < kColourCount; ++colour) {
      future[colour] = std::lerp(estimate[colour], target[colour], lambda);
    }
  }
  return game;
}

}  // namespace brett::lab
