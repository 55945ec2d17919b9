#include "engine/othello/training/gate.h"

#include <cmath>

#include "engine/othello/kernels/portable.h"
#include "engine/othello/training/analyst.h"
#include "engine/othello/training/self_play.h"
#include "engine/support/parallel.h"

namespace brett::othello {
namespace {

constexpr int64_t kGateNodes = 1000;
constexpr size_t kGateTableBytes = 256 << 10;

// The evenest of a few random openings.
Board EvenOpening(Analyst& judge, Random random) {
  constexpr int kPlies = 8;
  std::array<Board, 4> boards;
  for (Board& board : boards) {
    board = kStartBoard;
    for (int ply = 0; ply < kPlies; ++ply) {
      const Bitboard moves = portable::LegalMoves(board);
      board = portable::Play(board, moves != 0 ? RandomSquare(moves, random) : kPassMove);
    }
  }
  return *std::ranges::min_element(boards, {},
                                   [&](Board board) { return std::abs(judge.Evaluate(board)); });
}

// The points of the player who begins.
double PlayOut(Board board, Analyst* mover, Analyst* other) {
  const Analyst* const first = mover;
  mover->Forget();
  other->Forget();
  for (; !portable::IsOver(board); std::swap(mover, other)) {
    board = portable::Play(board, mover->Choose(board, kGateNodes));
  }
  const int lead = std::clamp(FinalMargin(board, EmptiesRule::kWinner), -1, 1);
  return 0.5 + (mover == first ? lead : -lead) / 2.0;
}

}  // namespace

GateResult PlayGate(const CpuPath& path, const Weights& challenger, const Weights& holder,
                    int pair_count, uint64_t seed, int thread_count) {
  std::vector<double> shares(pair_count);
  RunOnThreads(thread_count, [&](int thread) {
    Analyst fresh(path, challenger, kGateTableBytes);
    Analyst old(path, holder, kGateTableBytes);
    for (int pair = thread; pair < pair_count; pair += thread_count) {
      const Board opening = EvenOpening(old, Random(seed, pair));
      shares[pair] = (PlayOut(opening, &fresh, &old) + 1 - PlayOut(opening, &old, &fresh)) / 2;
    }
  });
  double mean = 0;
  double mean_square = 0;
  for (const double share : shares) {
    mean += share / pair_count;
    mean_square += share * share / pair_count;
  }
  return {mean, 1.96 * std::sqrt(std::max(0.0, mean_square - mean * mean) / pair_count)};
}

}  // namespace brett::othello
