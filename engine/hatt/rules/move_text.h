// Moves as text: "j1-j5", "g2(rgb)-d2", "f2-c2!".
#pragma once

#include <string>

#include "engine/hatt/rules/moves.h"

namespace brett::hatt {

// The shortest text that tells `move` from the others in `legal`.
std::string MoveText(const Setup& setup, const Position& position, const MoveList& legal,
                     const Move& move);

// The legal move that `text`, in lower case, names. The error says why there is none.
absl::StatusOr<Move> ParseMove(const Setup& setup, const Position& position, const MoveList& legal,
                               absl::string_view text);

}  // namespace brett::hatt
