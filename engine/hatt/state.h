// A Hatt over Hatt position behind the game contract.
#pragma once

#include "engine/core/game.h"
#include "engine/hatt/rules/position.h"

namespace brett::hatt {

class HattState final : public State {
 public:
  HattState(const Setup& setup, const Position& position) : setup_(setup), position_(position) {}

  const Setup& setup() const { return setup_; }
  const Position& position() const { return position_; }

  std::string Text() const override;
  std::string CanonicalKey() const override;
  std::vector<Pile> Piles() const override;
  std::vector<Progress> Progresses() const override;
  Options OptionsOnceLeftBy(const std::vector<Colour>& people) const override;
  Colour Player() const override;
  std::optional<Outcome> Result() const override;
  int Die() const override { return position_.die; }
  std::vector<std::string> ChanceOutcomes() const override;
  std::vector<LegalMove> LegalMoves() const override;
  absl::StatusOr<std::string> Apply(absl::string_view action) override;
  absl::Status Resign(Colour colour) override;
  uint64_t Perft(int depth) const override;

 private:
  const Setup& setup_;
  Position position_;
};

}  // namespace brett::hatt
