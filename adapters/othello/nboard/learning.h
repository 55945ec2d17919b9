// Between the personal book and the API.
#pragma once

#include <stop_token>
#include <vector>

#include "adapters/client/client.h"
#include "adapters/othello/nboard/personal_book.h"

namespace brett::nboard {

// Reviews `game`, and adds it to the book.
absl::Status LearnGame(client::Client& client, const v1::Position& game, const v1::Limits& limits,
                       PersonalBook& book, const std::stop_token& stop);

// What the book knows of a position.
struct Knowledge {
  struct Move {
    std::string move;
    double score;
    int game_count;
  };
  std::vector<Move> moves;  // Best first. Often none.
  int depth = 0;
  double ceiling = 0;  // For the other moves.

  const Move* Find(const std::string& move) const;
};

absl::StatusOr<Knowledge> Consult(client::Client& client, const v1::Position& position,
                                  const PersonalBook& book);

}  // namespace brett::nboard
