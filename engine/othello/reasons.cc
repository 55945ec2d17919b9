#include "engine/othello/reasons.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "engine/othello/kernels/portable.h"
#include "engine/othello/notation.h"
#include "engine/othello/stability.h"

namespace brett::othello {
namespace {

constexpr int kFewReplies = 3;

std::string Counted(int count, absl::string_view thing) {
  return absl::StrCat(count, " ", thing, count == 1 ? "" : "s");
}

std::string Listed(Bitboard squares) {
  std::vector<std::string> names;
  for (const Square square : Squares(squares)) names.push_back(MoveText(square));
  return absl::StrJoin(names, " or ");
}

}  // namespace

std::vector<Reason> ReasonsFor(Board board, Square move, bool is_proven_win) {
  std::vector<Reason> reasons;
  if (is_proven_win) reasons.push_back({"wins", "wins by force"});
  if (move == kPassMove) {
    reasons.push_back({"must_pass", "there is no move to make"});
    return reasons;
  }
  const Bitboard flips = portable::Flips(board, move);
  const Board after = board.After(move, flips);
  const Bitboard replies = portable::LegalMoves(after);

  if ((Bit(move) & kCorners) != 0) reasons.push_back({"takes_corner", "takes a corner"});
  if (const Bitboard corner = Surroundings(Bit(move)) & kCorners & after.Empties()) {
    reasons.push_back({"beside_empty_corner", "lies next to the empty corner " + Listed(corner)});
  }
  if (const Bitboard corners = replies & kCorners) {
    reasons.push_back({"allows_corner", "lets the opponent take " + Listed(corners)});
  }
  if (const Bitboard gained = StableDiscs(after.opponent, after.Empties()) & (flips | Bit(move))) {
    reasons.push_back({"gains_stable", "gains " + Counted(Count(gained), "stable disc")});
  }
  if (portable::IsOver(after)) {
    reasons.push_back({"ends_game", "ends the game"});
  } else if (replies == 0) {
    reasons.push_back({"forces_pass", "forces a pass"});
  } else if (Count(replies) <= kFewReplies) {
    reasons.push_back(
        {"few_replies", "leaves the opponent only " + Counted(Count(replies), "move")});
  }
  if (reasons.empty()) {
    reasons.push_back(
        {"turns", absl::StrCat("turns ", Counted(Count(flips), "disc"), " and leaves the opponent ",
                               Counted(Count(replies), "move"))});
  }
  return reasons;
}

}  // namespace brett::othello
