#include "adapters/play/live_game.h"

#include <algorithm>

#include "adapters/play/terminal.h"
#include "adapters/play/view.h"

namespace brett::play {
namespace {

using Stub = StoredGames::Stub;

bool IsAiToAct(const v1::Game& game) {
  return std::ranges::any_of(game.seats(), [&](const v1::Seat& seat) {
    return seat.has_ai() && seat.colour() == game.state().player();
  });
}

}  // namespace

absl::Status LiveGame::Open(v1::Game game) {
  BRETT_ASSIGN_OR_RETURN(board_, daemon_.GetBoard(game.position().rules()));
  Say(DescribeTable(game));
  // Of an old game only the last moves are told. An AI may already have begun a new one.
  narrated_count_ = std::max(0, game.position().moves_size() - 2);
  return Advance(std::move(game));
}

absl::Status LiveGame::CatchUp() {
  Say("The game has changed elsewhere, so that was not done.");
  BRETT_ASSIGN_OR_RETURN(v1::Game game, games_.CallOn(game_.name(), &Stub::GetGame));
  return Advance(std::move(game));
}

absl::Status LiveGame::Advance(v1::Game game) {
  for (std::optional<v1::Game> next = std::move(game); next;) {
    game_ = *std::move(next);
    // A roll is told together with its move, unless a person must see it first.
    if (game_.state().die() == 0 || !IsAiToAct(game_)) BRETT_RETURN_IF_ERROR(Narrate());
    BRETT_ASSIGN_OR_RETURN(listing_,
                           daemon_.ListLegalMoves(game_.position(), client::Detail::kFull));
    BRETT_ASSIGN_OR_RETURN(next, StepUnasked());
  }
  series_.reset();
  if (game_.state().has_outcome() && !game_.series_name().empty()) {
    BRETT_ASSIGN_OR_RETURN(series_, games_.CallOn(game_.series_name(), &Stub::GetSeries));
  }
  Show();
  return absl::OkStatus();
}

absl::StatusOr<std::optional<v1::Game>> LiveGame::StepUnasked() {
  const bool is_only_watched = game_.name() == game_.shared_name() && !game_.state().has_outcome();
  if (IsAiToAct(game_) || is_only_watched) {
    return games_.Await(game_.name(),
                        [this](const v1::Game& now) { return now.etag() != game_.etag(); });
  }
  absl::StatusOr<v1::Game> next;
  if (IsRollDue() && !game_.physical_die()) {
    v1::RollDieRequest roll;
    roll.set_etag(game_.etag());
    next = games_.CallOn(game_.name(), &Stub::RollDie, roll);
  } else if (const std::string* forced = client::ForcedPass(listing_)) {
    v1::ApplyMoveRequest pass;
    pass.set_etag(game_.etag());
    pass.set_move(*forced);
    next = games_.CallOn(game_.name(), &Stub::ApplyMove, pass);
  } else {
    return std::nullopt;
  }
  return absl::IsAborted(next.status()) ? games_.CallOn(game_.name(), &Stub::GetGame) : next;
}

absl::Status LiveGame::Narrate() {
  const int first = std::exchange(narrated_count_, game_.position().moves_size());
  if (first >= narrated_count_) return absl::OkStatus();
  BRETT_ASSIGN_OR_RETURN(const v1::ApplyMovesResponse history,
                         daemon_.ApplyMoves(game_.position()));
  Say(DescribeSteps(game_, history, first));
  return absl::OkStatus();
}

void LiveGame::Show() const {
  Say(DrawPosition(board_, game_, listing_, has_colour_));
  if (!listing_.moves().empty()) Say(DescribeMoves(listing_));
  if (!game_.state().has_outcome()) return;
  Say(DescribeEnd(game_));
  if (series_) Say(DescribeSeries(*series_));
  Say(series_ && series_->winners().empty() ? "Type next for the next round, or quit."
                                            : "Type new, save FILE, or quit.");
}

}  // namespace brett::play
