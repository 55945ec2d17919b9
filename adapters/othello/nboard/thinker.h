// The commands that search: go, hint and analyze.
#pragma once

#include <stop_token>

#include "adapters/othello/nboard/game.h"
#include "adapters/othello/nboard/learning.h"
#include "adapters/session/console.h"

namespace brett::nboard {

struct Thinker {
  absl::Status Go(const std::stop_token& stop) const;
  absl::Status Hint(int count, const std::stop_token& stop) const;
  absl::Status Analyze(const std::stop_token& stop) const;

  // The depth limit and the user's others, for each move of a review.
  v1::Limits ReviewLimits() const;
  // Whether a hint might go on for hours.
  bool IsEndless() const;

  client::Client& client;
  session::Console& console;
  Game& game;
  const PersonalBook& book;
  client::SearchOptions options;  // `set depth` changes the depth.
  double contempt = 0;            // What a draw in the book is worth to Black.
};

}  // namespace brett::nboard
