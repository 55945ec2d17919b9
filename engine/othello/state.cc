#include "engine/othello/state.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "engine/othello/opening_names.h"

namespace brett::othello {

OthelloState::OthelloState(const CpuPath& path, EmptiesRule rule, ColouredBoard position)
    : path_(path), rule_(rule) {
  MoveTo(position);
}

void OthelloState::MoveTo(ColouredBoard position) {
  position_ = position;
  moves_ = path_.legal_moves(position.board);
  over_ = moves_ == 0 && path_.legal_moves(position.board.AfterPass()) == 0;
}

std::string OthelloState::CanonicalKey() const {
  const Board least = Canonical(position_.board);
  return absl::StrCat(absl::Hex(least.mover, absl::kZeroPad16),
                      absl::Hex(least.opponent, absl::kZeroPad16),
                      position_.black_to_move ? "b" : "w");
}

std::string OthelloState::OpeningName() const { return std::string(OpeningNameOf(position_)); }

std::vector<Pile> OthelloState::Piles() const {
  std::vector<Pile> piles;
  piles.reserve(kSquareCount);
  for (const Square square : Squares(~position_.board.Empties())) {
    piles.push_back({MoveText(square), {(position_.black() & Bit(square)) != 0 ? kBlack : kWhite}});
  }
  return piles;
}

Colour OthelloState::Player() const {
  if (over_) return {};
  return position_.black_to_move ? kBlack : kWhite;
}

std::optional<Outcome> OthelloState::Result() const {
  if (!over_) return std::nullopt;
  const int black_count = Count(position_.black());
  const int white_count = Count(position_.white());
  int black_score = black_count;
  int white_score = white_count;
  if (!resigned_.empty() || rule_ == EmptiesRule::kWinner) {
    int margin = FinalMargin({position_.black(), position_.white()}, rule_);
    if (!resigned_.empty()) margin = resigned_ == kBlack ? -kSquareCount : kSquareCount;
    black_score = (kSquareCount + margin) / 2;
    white_score = kSquareCount - black_score;
  }
  double black_share = 0.5;
  if (black_score != white_score) black_share = black_score > white_score ? 1 : 0;
  return Outcome{.reason = resigned_.empty() ? "no_moves" : "resignation",
                 .results = {{kBlack, black_share, black_count, black_score},
                             {kWhite, 1 - black_share, white_count, white_score}}};
}

std::vector<LegalMove> OthelloState::LegalMoves() const {
  if (over_) return {};
  if (moves_ == 0) return {{.move = std::string(kPass)}};
  std::vector<LegalMove> moves;
  moves.reserve(Count(moves_));
  for (const Square square : Squares(moves_)) {
    LegalMove& move = moves.emplace_back();
    move.move = move.to = MoveText(square);
    for (const Square turned : Squares(path_.flips(position_.board, square))) {
      move.captures.push_back(MoveText(turned));
    }
  }
  std::ranges::sort(moves, {}, &LegalMove::move);
  return moves;
}

absl::StatusOr<std::string> OthelloState::Apply(absl::string_view action) {
  const std::optional<Square> move = ParseMove(action);
  const Board board = position_.board;
  if (!move) return absl::InvalidArgumentError("is neither a square from a1 to h8 nor pass");
  if (*move == kPassMove) {
    if (moves_ != 0) return absl::InvalidArgumentError("is allowed only when there is no move");
    MoveTo({board.AfterPass(), !position_.black_to_move});
  } else {
    if ((board.Empties() & Bit(*move)) == 0) return absl::InvalidArgumentError("is occupied");
    if ((moves_ & Bit(*move)) == 0) return absl::InvalidArgumentError("turns no disc");
    MoveTo({board.After(*move, path_.flips(board, *move)), !position_.black_to_move});
  }
  return std::string(action);
}

absl::Status OthelloState::Resign(Colour colour) {
  resigned_ = colour;
  over_ = true;
  return absl::OkStatus();
}

}  // namespace brett::othello
