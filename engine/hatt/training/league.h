// Whom a network practises against. No opponent comes often enough to be learned by heart.
#pragma once

#include <array>
#include <deque>
#include <optional>

#include "engine/hatt/ai/baselines.h"
#include "engine/hatt/ai/temper.h"

namespace brett::hatt {

// A script, or else weights and the temper with which they are played.
struct Player {
  std::optional<Script> script;
  const Weights* weights = nullptr;
  Temper temper;
};

struct Lineup {
  std::array<Player, kColourCount> players;
  ColourSet pupils = 0;           // The colours that the network in training plays.
  int patience = kLeastPatience;  // Theirs, all through the game.
};

class League {
 public:
  // With a `victim`, every game is against that alone.
  explicit League(const Weights* victim = nullptr) : victim_(victim) {}

  // An earlier self, or a player that was trained to exploit one.
  void Admit(Weights weights) { members_.push_back(std::move(weights)); }

  Lineup Draw(const Weights& pupil, const Setup& setup, Random& random) const;

 private:
  Player DrawOpponent(const Weights& pupil, int patience, Random& random) const;
  Player DrawMember(const Weights& pupil, int patience, Random& random) const;

  const Weights* victim_;
  std::deque<Weights> members_;
};

}  // namespace brett::hatt
