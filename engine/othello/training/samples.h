// Turns self-play games into positions with the values that a network should give them.
#pragma once

#include <vector>

#include "engine/othello/training/corpus.h"

namespace brett::othello {

// Packed, since there are tens of millions.
struct [[gnu::packed]] Sample {
  Bitboard mover;
  Bitboard opponent;
  int16_t score;

  Board board() const { return {mover, opponent}; }
};

// Labels by TD(lambda): 0 takes each position's own search score, and 1 the end of the game, or the
// last position before a random move.
void AddSamples(const CorpusGame& game, double lambda, std::vector<Sample>& samples);

}  // namespace brett::othello
