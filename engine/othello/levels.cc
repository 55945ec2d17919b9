#include "engine/othello/levels.h"

#include <algorithm>
#include <limits>

#include "absl/strings/str_cat.h"
#include "engine/othello/kernels/portable.h"

namespace brett::othello {
namespace {

// What a move is worth to someone who has just learned the rules.
Score Appeal(Board board, Square move) {
  const Bitboard square = Bit(move);
  return kDisc * (2 * Count(portable::Flips(board, move)) + ((square & kEdges) != 0 ? 3 : 0) +
                  ((square & kCorners) != 0 ? 20 : 0));
}

// The move's score if the opponent's best reply did not exist.
Score ScoreWithoutBestReply(const Level& level, const CpuPath& path, SearchContext& context,
                            Board board, const RootMove& move) {
  const Board after = portable::Play(board, move.move);
  if (Count(path.legal_moves(after)) < 2) return move.score;
  const Goal goal = {.depth = std::max(level.depth - 1, 1), .candidate_count = 2};
  return std::max(move.score, -RootSearch(path, context, after, goal).Run().best[1].score);
}

}  // namespace

const Level* FindLevel(absl::string_view name) {
  const Level* level = std::ranges::find(kLevels, name, &Level::name);
  return level != kLevels.end() ? level : nullptr;
}

std::string DescribeLevel(const Level& level) {
  if (level.blur == kBlind) return "Plays at random";
  if (level.greed_percent == 100) return "Grabs discs, edges and corners, and does not look ahead";
  return absl::StrCat("Looks ", level.depth, level.depth == 1 ? " move" : " moves", " ahead",
                      level.greed_percent >= 20 ? ", is tempted by discs" : "",
                      level.oversight_percent > 0 ? ", can overlook a reply" : "",
                      ", and counts out the last ", level.solved_empties);
}

void Misjudge(const Level& level, const CpuPath& path, SearchContext& context, Board board,
              Random random, std::vector<RootMove>& moves) {
  if (moves.size() == 1) return;
  auto choice = moves.begin();
  Score best = std::numeric_limits<Score>::min();
  const auto end = moves.begin() + std::min<ptrdiff_t>(level.considered_moves, std::ssize(moves));
  for (auto move = moves.begin(); move != end; ++move) {
    const bool overlooks = random.Below(100) < level.oversight_percent;
    Score seen =
        overlooks ? ScoreWithoutBestReply(level, path, context, board, *move) : move->score;
    seen += (Appeal(board, move->move) - seen) * level.greed_percent / 100;
    seen += random.Below(level.blur + 1);
    seen -= random.Below(level.blur + 1);
    if (seen > best) {
      best = seen;
      choice = move;
    }
  }
  std::rotate(moves.begin(), choice, choice + 1);
}

}  // namespace brett::othello
