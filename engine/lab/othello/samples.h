// Turns self-play games into positions with the values that a network should give them.
#pragma once

#include <vector>

#include "engine/lab/othello/corpus.h"

namespace brett::lab {

// Packed, since there are tens of millions.
struct [[gnu::packed]] Sample {
  othello::Bitboard mover;
  othello::Bitboard opponent;
  int16_t score;

  othello::Board board() const { return {mover, opponent}; }
};

// Labels by TD(lambda): 0 takes each position's own search score, and 1 the end of the game, or the
// last position before a random move.
void AddSamples(const CorpusGame& game, double lambda, std::vector<Sample>& samples);

}  // namespace brett::lab
