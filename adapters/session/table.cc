#include "adapters/session/table.h"

#include <numeric>

#include "base/status.h"
#include "base/text.h"

namespace brett::session {

absl::Status Table::NewGame(const v1::Rules& rules, const std::string& start) {
  v1::Position position;
  *position.mutable_rules() = rules;
  position.set_start(Printable(start));
  return Load(position);
}

absl::Status Table::Load(const v1::Position& position) {
  BRETT_ASSIGN_OR_RETURN(v1::Board board, client_.GetBoard(position.rules()));
  BRETT_RETURN_IF_ERROR(MoveTo(position));
  board_ = std::move(board);
  undo_lengths_.resize(position.moves_size());
  std::iota(undo_lengths_.begin(), undo_lengths_.end(), 0);
  return absl::OkStatus();
}

absl::Status Table::Play(const std::vector<std::string>& moves) {
  const int length = position_.moves_size();
  v1::Position position = position_;
  for (const std::string& move : moves) position.add_moves(Printable(move));
  BRETT_RETURN_IF_ERROR(MoveTo(std::move(position)));
  undo_lengths_.push_back(length);
  return absl::OkStatus();
}

absl::Status Table::Undo() {
  v1::Position position = position_;
  while (position.moves_size() > undo_lengths_.back()) position.mutable_moves()->RemoveLast();
  BRETT_RETURN_IF_ERROR(MoveTo(std::move(position)));
  undo_lengths_.pop_back();
  return absl::OkStatus();
}

std::vector<std::string> Table::LegalMoves() const {
  std::vector<std::string> moves;
  for (const v1::LegalMove& move : listing_.moves()) moves.push_back(move.move());
  return moves;
}

absl::Status Table::MoveTo(v1::Position position) {
  BRETT_ASSIGN_OR_RETURN(listing_, client_.ListLegalMoves(position, client::Detail::kFull));
  position_ = std::move(position);
  return absl::OkStatus();
}

}  // namespace brett::session
