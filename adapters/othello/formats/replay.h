// Enough of Othello's rules for a reader to choose between the readings of a text. The API stays
// the judge of the reading that it chose.
#pragma once

#include <cstdint>

#include "absl/strings/string_view.h"

namespace brett::records {

class Replay {
 public:
  // `start` is as Record::start has it.
  explicit Replay(absl::string_view start = "");

  // Makes a forced pass first, if one is due. After an illegal move the board is of no more use.
  bool Play(absl::string_view move);
  bool MustPass() const;
  bool is_blacks_turn() const { return is_blacks_turn_; }
  bool HasDiscsOf(const Replay& other) const;
  // As Profile::KeysAlong has it.
  uint32_t Key() const;

 private:
  uint64_t TurnedBy(int square) const;
  void Pass();

  uint64_t mover_ = 0;  // Bit 0 is a1, and bit 1 is b1.
  uint64_t opponent_ = 0;
  bool is_blacks_turn_;
};

}  // namespace brett::records
