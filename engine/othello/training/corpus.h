// Self-play games on disk. docs/training.md gives the layout.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "engine/othello/board.h"

namespace brett::othello {

// A whole game from the usual start, passes left out.
struct CorpusGame {
  static constexpr int kMaxMoves = 60;

  struct Move {
    uint8_t square : 7;
    uint8_t is_random : 1;
    int8_t margin;  // In discs, for the mover, as the search judged the position before the move.
  };

  uint8_t move_count = 0;
  std::array<Move, kMaxMoves> moves{};
};
static_assert(sizeof(CorpusGame) == 121);

// Creates the file if need be. A game that a crash cut short is dropped first. Returns how many
// games the file then holds.
absl::StatusOr<int64_t> AppendToCorpus(const std::string& path, std::span<const CorpusGame> games);

// A last game that is cut short does not count.
absl::StatusOr<int64_t> CountGames(const std::string& path);

// Up to `count` games from number `first`, counted from 0. Refuses a game with an illegal move.
absl::StatusOr<std::vector<CorpusGame>> ReadCorpus(const std::string& path, int64_t first = 0,
                                                   int64_t count = INT32_MAX);

// The board before each move, seen by the player who makes it. Stops at an illegal move.
std::vector<Board> BoardsOf(const CorpusGame& game);

}  // namespace brett::othello
