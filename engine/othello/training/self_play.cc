#include "engine/othello/training/self_play.h"

#include <atomic>
#include <iostream>

#include "base/status.h"
#include "engine/othello/training/analyst.h"
#include "engine/othello/training/corpus.h"
#include "engine/support/parallel.h"
#include "engine/support/random.h"

namespace brett::othello {
namespace {

constexpr int kGamesPerBatch = 1000;
constexpr size_t kSelfPlayTableBytes = 256 << 10;

// When a game leaves the best move. A search meets mostly positions that follow a bad move, so the
// games must hold those too.
class Exploration {
 public:
  explicit Exploration(Random& random)
      : is_lopsided_(random.Below(5) == 0),
        opening_length_(is_lopsided_ ? 6 + random.Below(24) : 4 + random.Below(14)) {}

  bool Strays(int ply, Score score, Random& random) const {
    constexpr int kAlwaysRandom = 4;
    if (ply < (is_lopsided_ ? opening_length_ : kAlwaysRandom)) return true;
    if (is_lopsided_) return random.Fraction() < 0.03;
    // Only the leader strays, which keeps the game close, as games between engines are.
    if (ply < opening_length_) return score > 0;
    return score > 2 * kDisc && random.Fraction() < 0.1;
  }

 private:
  bool is_lopsided_;
  int opening_length_;
};

CorpusGame PlayGame(Analyst& analyst, const SelfPlayOptions& options, Random random) {
  const CpuPath& path = analyst.path();
  const Exploration exploration(random);
  analyst.Forget();
  CorpusGame game;
  for (Board board = kStartBoard;;) {
    if (path.legal_moves(board) == 0) board = board.AfterPass();
    const Bitboard moves = path.legal_moves(board);
    if (moves == 0) return game;

    const int empties = Count(board.Empties());
    const int depth = empties <= options.solved_empties ? empties : options.depth;
    const RootMove best = analyst.Search(board, {.depth = depth, .is_direct = true})[0];
    const Square move = exploration.Strays(game.move_count, best.score, random)
                            ? RandomSquare(moves, random)
                            : best.move;
    CorpusGame::Move& record = game.moves[game.move_count++];
    record.square = move;
    record.is_random = move != best.move ? 1 : 0;
    record.margin = static_cast<int8_t>(WholeDiscs(best.score + kDisc / 2));
    board = board.After(move, path.flips(board, move));
  }
}

}  // namespace

Square RandomSquare(Bitboard squares, Random& random) {
  for (int skipped = random.Below(Count(squares)); skipped > 0; --skipped) {
    squares &= squares - 1;
  }
  return First(squares);
}

absl::Status SelfPlay(const SelfPlayOptions& options) {
  BRETT_ASSIGN_OR_RETURN(const Simd simd, ChooseSimd());
  BRETT_ASSIGN_OR_RETURN(const auto weights, LoadOthelloWeights(options.weights_file));
  BRETT_ASSIGN_OR_RETURN(int64_t done, AppendToCorpus(options.out, {}));
  while (done < options.game_count) {
    std::vector<CorpusGame> games(std::min<int64_t>(kGamesPerBatch, options.game_count - done));
    std::atomic<size_t> next = 0;
    RunOnThreads(options.thread_count, [&](int /*thread*/) {
      Analyst analyst(PathFor(simd), *weights, kSelfPlayTableBytes);
      for (size_t i = next++; i < games.size(); i = next++) {
        games[i] = PlayGame(analyst, options, Random(options.seed, done + i));
      }
    });
    BRETT_ASSIGN_OR_RETURN(done, AppendToCorpus(options.out, games));
    std::cerr << "\r" << done << " of " << options.game_count << " games" << std::flush;
  }
  std::cerr << "\n";
  return absl::OkStatus();
}

}  // namespace brett::othello
