#include "engine/hatt/training/league.h"

#include "engine/hatt/training/starts.h"

namespace brett::hatt {
namespace {

// A network learns far sooner from games against itself than from a mix of opponents whom it cannot
// tell apart. The others are there to show it what it would never do to itself. With more sides
// that matters more, since the best play then depends on who else will attack. Under a quiet limit
// it matters most, since equals only sit that out. In plain duels, self-play swings between waiting
// and attacking, and opponents who stay the same steady it.
int SelfPlayPercentIn(const Setup& setup) {
  if (setup.quiet_limit > 0 || IsPlainDuel(setup)) return 20;
  return HasTwoSides(setup) ? 80 : 45;
}

// Games with the patience of the levels are short, so it takes many of them to count for anything.
constexpr int kImpatientPercent = 15;
// Of a duellist's other games. The rest are against varied scripts, so that it learns to dig out
// those that camp or flee.
constexpr int kDuelMemberPercent = 65;

// It keeps out of reach, and may also hunt, flee, or camp on its zones.
Script WaryScript(Random& random) {
  Script script = {.capture = 10 + random.Below(100),
                   .delivery = 5 + random.Below(60),
                   .homeward = random.Below(4),
                   .risk = -3 - random.Below(40)};
  if (random.Percent(50)) script.shelter = random.Below(12);
  if (random.Percent(50)) script.distance = random.Below(3) - 1;
  return script;
}

Script VariedScript(Random& random) {
  Script script = WaryScript(random);
  if (random.Percent(30)) script.greedy_percent = random.Below(30);
  if (random.Percent(10)) script.random_percent = random.Below(101);
  return script;
}

bool IsReckless(const Player& player) {
  return player.script && player.script->greedy_percent + player.script->random_percent > 40;
}

// From around that of full strength, or what a long calm leaves of it.
int DrawPatience(const Setup& setup, bool may_be_worn, Random& random) {
  const int least = HasTwoSides(setup) ? 1600 : 500;
  if (may_be_worn && random.Percent(30)) return kWornPatience + random.Below(least - kWornPatience);
  return least + random.Below(3 * least);
}

}  // namespace

Player League::DrawOpponent(const Weights& pupil, int patience, Random& random) const {
  const int draw = random.Below(100);
  if (draw < 30) return {kGreedyScript};
  if (draw < 64) return {kCarefulScript};
  if (draw < 74) return {kSloppyScript};
  if (draw < 86) return {VariedScript(random)};
  if (draw < 90) return {.weights = &pupil, .temper = {kLeastPatience, random.Below(60)}};
  return DrawMember(pupil, patience, random);
}

Player League::DrawMember(const Weights& pupil, int patience, Random& random) const {
  if (members_.empty()) return {.weights = &pupil, .temper = {patience}};
  // The later of two draws, since the earliest members are too weak to teach much.
  const int count = static_cast<int>(members_.size());
  const int first_draw = random.Below(count);
  const Weights& member = members_[std::max(first_draw, random.Below(count))];
  return {.weights = &member, .temper = {patience}};
}

Lineup League::Draw(const Weights& pupil, const Setup& setup, Random& random) const {
  const int patience = DrawPatience(setup, victim_ == nullptr && IsPlainDuel(setup), random);
  const bool is_impatient = victim_ == nullptr && random.Percent(kImpatientPercent);
  Lineup lineup = {.pupils = setup.SideOf(RandomColour(setup.colours, random)),
                   .patience = is_impatient ? kLeastPatience : patience};
  if (victim_ != nullptr) {
    lineup.players.fill({.weights = victim_, .temper = {patience}});
  } else if (random.Percent(SelfPlayPercentIn(setup))) {
    lineup.pupils = setup.colours;
  } else if (IsPlainDuel(setup)) {
    lineup.players.fill(random.Percent(kDuelMemberPercent) ? DrawMember(pupil, patience, random)
                                                           : Player{WaryScript(random)});
  } else if (random.Percent(15)) {
    for (Player& player : lineup.players) player = DrawOpponent(pupil, patience, random);
  } else {
    lineup.players.fill(DrawOpponent(pupil, patience, random));
    // Games against the reckless are worth so much more than others that, at the same patience, the
    // network would start brawls only to make a game look like one of them.
    if (IsReckless(lineup.players[0])) lineup.patience = kMostPatience;
  }
  for (int colour = 0; colour < kColourCount; ++colour) {
    if (Has(lineup.pupils, colour))
      lineup.players[colour] = {.weights = &pupil, .temper = {lineup.patience}};
  }
  return lineup;
}

}  // namespace brett::hatt
