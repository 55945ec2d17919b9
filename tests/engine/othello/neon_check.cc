// Holds the fastest CPU path to the portable one. It links no library, so that .ci/neon can build
// it for AArch64 with nothing but a cross compiler.
#include <fstream>
#include <iostream>
#include <memory>
#include <tuple>

#include "engine/othello/kernels/portable.h"
#include "engine/othello/search/root_search.h"
#include "engine/support/random.h"

namespace brett::othello {
namespace {

auto Outcome(Simd simd, const Weights& weights, Board board) {
  Table table(1 << 20);
  SearchContext context = {weights, table, EmptiesRule::kWinner};
  const Goal goal = {.depth = Count(board.Empties()) <= 15 ? kSquareCount : 7};
  const RootMove best = RootSearch(PathFor(simd), context, board, goal).Run().best.front();
  return std::tuple(best.move, best.score, context.node_count, PathFor(simd).perft(board, 3));
}

int Check(const char* weights_path) {
  constexpr int kHeaderBytes = 64;
  const auto weights = std::make_unique<Weights>();
  std::ifstream file(weights_path, std::ios::binary);
  if (!file.seekg(kHeaderBytes).read(reinterpret_cast<char*>(weights.get()), sizeof(Weights)) ||
      &PathFor(Simd::kNeon) == &PathFor(Simd::kPortable)) {
    std::cerr << "needs a weights file, and a build for AArch64\n";
    return 2;
  }
  Random random(1);
  int count = 0;
  for (int game = 0; game < 4; ++game) {
    for (Board board = kStartBoard; !portable::IsOver(board); ++count) {
      if (Outcome(Simd::kNeon, *weights, board) != Outcome(Simd::kPortable, *weights, board)) {
        std::cerr << "the paths differ at position " << count << "\n";
        return 1;
      }
      Bitboard moves = portable::LegalMoves(board);
      for (int skipped = random.Below(Count(moves)); skipped > 0; --skipped) moves &= moves - 1;
      board = portable::Play(board, moves != 0 ? First(moves) : kPassMove);
    }
  }
  std::cout << "neon and portable agree on moves, scores and nodes in " << count << " positions\n";
  return 0;
}

}  // namespace
}  // namespace brett::othello

int main(int argc, char** argv) { return brett::othello::Check(argc == 2 ? argv[1] : ""); }
