#include "engine/lab/othello/self_play.h"

#include <atomic>
#include <iostream>

#include "base/status.h"
#include "engine/core/random.h"
#include "engine/core/weights_file.h"
#include "engine/lab/othello/corpus.h"
#include "engine/lab/parallel.h"
#include "engine/othello/search/root_search.h"

namespace brett::lab {
namespace {

using othello::Bitboard;
using othello::Board;
using othello::Square;
using othello::Weights;

constexpr int kGamesPerBatch = 1000;
constexpr size_t kSelfPlayTableBytes = 256 << 10;

// A search meets mostly positions that follow a bad move, so the games must hold those too.
constexpr double kBlunderRate = 0.04;

int RandomOpeningLength(Random& random) { return 5 + random.Below(random.Below(4) == 0 ? 30 : 8); }

Square RandomSquare(Bitboard squares, Random& random) {
  for (int skipped = random.Below(othello::Count(squares)); skipped > 0; --skipped) {
    squares &= squares - 1;
  }
  return othello::First(squares);
}

absl::StatusOr<std::unique_ptr<Weights>> LoadWeights(const std::string& path) {
  if (path.empty()) return std::make_unique<Weights>(othello::BuiltInWeights());
  if (path == "none") return std::make_unique<Weights>();
  return ReadWeights<Weights>(path);
}

class Player {
 public:
  Player(const SelfPlayOptions& options, const othello::CpuPath& path, const Weights& weights)
      : options_(options), path_(path), weights_(weights) {}

  CorpusGame PlayGame(Random random) {
    table_.Forget();
    const int opening_length = RandomOpeningLength(random);
    CorpusGame game;
    for (Board board = othello::kStartBoard;;) {
      if (path_.legal_moves(board) == 0) board = board.AfterPass();
      const Bitboard moves = path_.legal_moves(board);
      if (moves == 0) return game;

      const othello::RootMove best = Search(board);
      const bool explores = game.move_count < opening_length || random.Fraction() < kBlunderRate;
      const Square move = explores ? RandomSquare(moves, random) : best.move;
      CorpusGame::Move& record = game.moves[game.move_count++];
      record.square = move;
      record.is_random = move != best.move ? 1 : 0;
      record.margin = static_cast<int8_t>(othello::WholeDiscs(best.score + othello::kDisc / 2));
      board = board.After(move, path_.flips(board, move));
    }
  }

 private:
  othello::RootMove Search(Board board) {
    const int empties = othello::Count(board.Empties());
    othello::SearchContext context = {weights_, table_, othello::EmptiesRule::kWinner};
    SearchControl control;
    Budget unlimited({}, 1, 1 << 20, control);
    const int depth = empties <= options_.solved_empties ? empties : options_.depth;
    return othello::RootSearch(path_, context, board, 1).Run(depth, unlimited).best.front();
  }

  const SelfPlayOptions& options_;
  const othello::CpuPath& path_;
  const Weights& weights_;
  othello::Table table_{kSelfPlayTableBytes};
};

}  // namespace

absl::Status SelfPlay(const SelfPlayOptions& options) {
  BRETT_ASSIGN_OR_RETURN(const Simd simd, ChooseSimd());
  BRETT_ASSIGN_OR_RETURN(const auto weights, LoadWeights(options.weights_file));
  for (int done = 0; done < options.game_count;) {
    std::vector<CorpusGame> games(std::min(kGamesPerBatch, options.game_count - done));
    std::atomic<size_t> next = 0;
    RunOnThreads(options.thread_count, [&](int /*thread*/) {
      Player player(options, othello::PathFor(simd), *weights);
      for (size_t i = next++; i < games.size(); i = next++) {
        games[i] = player.PlayGame(Random(options.seed, done + i));
      }
    });
    BRETT_RETURN_IF_ERROR(AppendToCorpus(options.out, games));
    done += static_cast<int>(games.size());
    std::cerr << "\r" << done << " of " << options.game_count << " games" << std::flush;
  }
  std::cerr << "\n";
  return absl::OkStatus();
}

}  // namespace brett::lab
