// Self-play games on disk. docs/training.md gives the layout.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "engine/othello/board.h"

namespace brett::lab {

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

// Leaves out a last game that is cut short, and refuses a game with an illegal move.
absl::StatusOr<std::vector<CorpusGame>> ReadCorpus(const std::string& path);

// The board before each move, seen by the player who makes it. Stops at an illegal move.
std::vector<othello::Board> BoardsOf(const CorpusGame& game);

}  // namespace brett::lab
