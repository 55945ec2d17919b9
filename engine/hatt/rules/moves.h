// The rules of play. Nothing here allocates.
#pragma once

#include <array>
#include <cstdint>

#include "engine/hatt/rules/position.h"

namespace brett::hatt {

struct Move {
  const Route* route;
  int stack;  // Among the mover's.
  bool announces;

  bool operator==(const Move&) const = default;
};

class MoveList {
 public:
  // A lone pile may also announce a lap in either direction.
  static constexpr int kCapacity = kMaxHats * kMaxRoutesPerRoll + 2;

  void Add(Move move) { moves_[size_++] = move; }
  int size() const { return size_; }
  const Move& operator[](int index) const { return moves_[index]; }
  const Move* begin() const { return moves_.data(); }
  const Move* end() const { return moves_.data() + size_; }

 private:
  std::array<Move, kCapacity> moves_;
  int size_ = 0;
};

// What a move did.
struct Effects {
  Hats captured;
  FieldSet captured_on = 0;
  Hats delivered;  // From under the top of a tower that went home.
  bool runs_lap = false;
  int regained = 0;  // Hats that a completed lap returned.
};

Position StartOf(const Setup& setup);

// The mover's moves with the die that has been rolled; there is always one. Moves with the same
// result are listed once.
MoveList LegalMoves(const Setup& setup, const Position& position);

// Whether the mover may take this route of the rolled length with this pile.
bool IsLegal(const Setup& setup, const Position& position, const Move& move);

// Whether two moves of one pile have the same result.
bool AreAlike(const Setup& setup, const Position& position, const Move& a, const Move& b);

Effects MakeMove(const Setup& setup, Position& position, const Move& move);

void Resign(const Setup& setup, Position& position, int colour);

// Sets `position.ending` if the game is over.
void JudgeEnd(const Setup& setup, Position& position);

// Who would have won if the game ended now: the sides with most free hats.
Shares FinalShares(const Setup& setup, const Position& position);

// A ply is a roll and a move.
uint64_t Perft(const Setup& setup, Position position, int depth);

}  // namespace brett::hatt
