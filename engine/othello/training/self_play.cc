#include "engine/othello/training/self_play.h"

#include <atomic>

#include "absl/strings/str_cat.h"
#include "base/progress_line.h"
#include "base/status.h"
#include "engine/othello/training/analyst.h"
#include "engine/othello/training/corpus.h"
#include "engine/support/parallel.h"
#include "engine/support/random.h"

namespace brett::othello {
namespace {

constexpr int kGamesPerBatch = 1000;
constexpr size_t kSelfPlayTableBytes = 256 << 10;
// How often the leader tries a rival to its best move. A network that saw only the moves that it
// likes would never learn which of the others it underrates.
constexpr int kRivalPercent = 35;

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

// One of `moves` that looks about as good as any.
Square LikelyMove(Analyst& analyst, Board board, Bitboard moves, Random& random) {
  std::pair<Score, Square> best = {INT32_MAX, kNoMove};
  for (const Square move : Squares(moves)) {
    const Score reply = analyst.Evaluate(board.After(move, analyst.path().flips(board, move)));
    best = std::min(best, {reply + random.Below(4 * kDisc), move});
  }
  return best.second;
}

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
    const bool is_solved = empties <= options.solved_empties;
    const Analyst::Verdict best = analyst.Glance(board, is_solved ? empties : options.depth);
    const Bitboard rivals = moves ^ Bit(best.move);
    Square move = best.move;
    if (exploration.Strays(game.move_count, best.score, random)) {
      move = RandomSquare(moves, random);
    } else if (rivals != 0 && !is_solved && best.score > 0 && random.Percent(kRivalPercent)) {
      move = LikelyMove(analyst, board, rivals, random);
    }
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
  const ProgressLine progress;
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
    progress.Show(absl::StrCat(done, " of ", options.game_count, " games"));
  }
  return absl::OkStatus();
}

}  // namespace brett::othello
