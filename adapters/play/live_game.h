// The game on the terminal's board, from one person's choice to the next.
#pragma once

#include <string>

#include "adapters/play/stored_games.h"

namespace brett::play {

class LiveGame {
 public:
  LiveGame(client::Client& daemon, StoredGames& games, bool has_colour)
      : daemon_(daemon), games_(games), has_colour_(has_colour) {}

  // Puts a game on the board. This and each change then plays on until somebody has a choice.
  absl::Status Open(v1::Game game);

  // Calls a method that changes the game. If it was changed elsewhere, that is shown instead.
  template <class Method, class Request>
  absl::Status Change(Method method, Request request) {
    request.set_etag(game_.etag());
    absl::StatusOr<v1::Game> changed = games_.CallOn(game_.name(), method, request);
    if (absl::IsAborted(changed.status())) return CatchUp();
    BRETT_RETURN_IF_ERROR(changed.status());
    return Advance(*std::move(changed));
  }

  void Show() const;

  const v1::Board& board() const { return board_; }
  const v1::Game& game() const { return game_; }
  const v1::ListLegalMovesResponse& listing() const { return listing_; }
  bool IsRollDue() const { return !game_.state().chance_outcomes().empty(); }

 private:
  absl::Status CatchUp();
  absl::Status Advance(v1::Game game);
  // The game after the next thing that needs no choice; none if there is no such thing.
  absl::StatusOr<std::optional<v1::Game>> StepUnasked();
  absl::Status Narrate();

  client::Client& daemon_;
  StoredGames& games_;
  const bool has_colour_;
  v1::Board board_;
  v1::Game game_;
  v1::ListLegalMovesResponse listing_;
  std::optional<v1::Series> series_;  // Present while a round of a series is over.
  int narrated_count_ = 0;
};

}  // namespace brett::play
