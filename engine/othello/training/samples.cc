#include "engine/othello/training/samples.h"

#include <cmath>

#include "engine/othello/score.h"

namespace brett::othello {

void AddSamples(const CorpusGame& game, double lambda, std::vector<Sample>& samples) {
  // The first few positions are the same in thousands of games, and would only waste time.
  constexpr int kFirstPly = 4;
  const std::vector<Board> boards = BoardsOf(game);
  double value = 0;
  for (int ply = game.move_count - 1; ply >= 0; --ply) {
    const CorpusGame::Move& move = game.moves[ply];
    if (move.is_random != 0 || ply == game.move_count - 1) {
      value = move.margin;  // What follows a random move says nothing about the position before it.
    } else {
      const bool moves_again = (boards[ply + 1].mover & Bit(move.square)) != 0;
      value = std::lerp(move.margin, moves_again ? value : -value, lambda);
    }
    if (ply < kFirstPly && boards.back().mover % 16 != 0) break;
    samples.push_back({boards[ply].mover, boards[ply].opponent,
                       static_cast<int16_t>(std::lround(value * kDisc))});
  }
}

}  // namespace brett::othello
