// An Othello position behind the game contract.
#pragma once

#include "engine/core/game.h"
#include "engine/othello/notation.h"
#include "engine/othello/search/tree_search.h"

namespace brett::othello {

inline constexpr Colour kBlack = "black";
inline constexpr Colour kWhite = "white";

class OthelloState final : public State {
 public:
  OthelloState(const CpuPath& path, EmptiesRule rule, ColouredBoard position);

  const ColouredBoard& position() const { return position_; }

  std::string Text() const override { return PositionText(position_); }
  std::string CanonicalKey() const override;
  std::string OpeningName() const override;
  std::vector<Pile> Piles() const override;
  Colour Player() const override;
  std::optional<Outcome> Result() const override;
  std::vector<LegalMove> LegalMoves() const override;
  bool MustPass() const override { return !over_ && moves_ == 0; }
  absl::StatusOr<std::string> Apply(absl::string_view action) override;
  absl::Status Resign(Colour colour) override;
  uint64_t Perft(int depth) const override { return path_.perft(position_.board, depth); }

 private:
  void MoveTo(ColouredBoard position);

  const CpuPath& path_;
  const EmptiesRule rule_;
  ColouredBoard position_;
  Bitboard moves_ = 0;
  bool over_ = false;
  Colour resigned_;
};

}  // namespace brett::othello
