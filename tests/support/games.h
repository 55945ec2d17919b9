#pragma once

#include <string>
#include <vector>

#include "base/rules_word.h"
#include "engine/core/playthrough.h"
#include "engine/core/search.h"

namespace brett {

// Black to move: a1 +8, h1 -22, f8 -22, b8 -32, a3 -34, a7 -34, e8 -38.
inline constexpr const char* kEightEmpties =
    "-OOOOOX--XXXOOOO-XXOXXOOOXOXOOXOXXXOOXOOOOOOXOXO-OOOOXXOO-OO--XO X";

inline const Registry& TestRegistry() {
  static const auto registry = Registry::Create().value();
  return *registry;
}

inline Position PositionOf(absl::string_view rules, const std::string& start = "",
                           const std::vector<std::string>& moves = {}) {
  const RulesWord word = ParseRulesWord(rules).value();
  return {word.game_type, word.options, start, moves};
}

inline Playthrough GameAt(const Position& position) {
  return Playthrough::Replay(TestRegistry(), position).value();
}

// "f5d6" as two moves.
inline std::vector<std::string> OthelloMoves(const std::string& transcript) {
  std::vector<std::string> moves;
  for (size_t i = 0; i < transcript.size(); i += 2) moves.push_back(transcript.substr(i, 2));
  return moves;
}

// An exact solve from here would take years.
inline Position EndlessSolve() { return PositionOf("othello", "", OthelloMoves("f5d6c3d3c4")); }

inline Analysis SearchOnce(const Playthrough& game, const SearchRequest& request) {
  SearchControl control;
  return game.rules().NewSearcher(1 << 20)->Search(game.state(), request, control);
}

}  // namespace brett
