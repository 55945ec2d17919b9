// Goes through a game, and holds each move against the best one.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/core/playthrough.h"
#include "engine/core/search.h"

namespace brett {

// A move, a roll or a departure.
struct ActionReview {
  int number = 0;  // From 1, every pass and roll counted.
  Colour player;
  std::string action;
  std::string position;  // Before it.
  std::string opening;   // The name of the opening, if the action leads to one.

  // For a move. All come from one search, so no loss is negative.
  std::vector<Candidate> best;
  std::optional<Candidate> played;
  std::optional<double> loss;  // Of score.
  double share_loss = 0;
  int depth = 0;

  // For a roll: how it changed each colour's chance to win.
  std::vector<double> luck;

  Action::Kind kind = Action::Kind::kMove;
};

struct ReviewSummary {
  // How a colour's chance to win went from the start to the end. With the player's luck, the first
  // three add up to the last. A departure counts as an error of whoever left.
  struct Balance {
    double start = 0;
    double own_errors = 0;
    double others_errors = 0;
    double end = 0;
  };
  struct Player {
    std::optional<double> loss;
    double share_loss = 0;
    double luck = 0;
    std::vector<int> worst_moves;  // Their numbers, the worst first.
    int move_count = 0;
    std::optional<Balance> balance;  // In a game with a die.
  };
  std::vector<Player> players;  // In turn order.
  std::string opening;
  int64_t node_count = 0;
  std::optional<StopReason> interruption;  // If set, the rest is void.
};

// Plays `actions`, which are legal and in their usual spelling, on `game`. The request's limits are
// for each move.
ReviewSummary Review(Playthrough& game, std::span<const std::string> actions, SearchRequest request,
                     Searcher& searcher, SearchControl& control,
                     const std::function<void(const ActionReview&)>& on_action);

}  // namespace brett
