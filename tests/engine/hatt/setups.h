#pragma once

#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "base/rules_word.h"
#include "engine/hatt/rules/setup.h"

namespace brett::hatt {

inline const std::string kSmallBoard =
    "board=" BRETT_SOURCE_FOLDER "/engine/hatt/boards/small.board";

inline Setup SetupOf(const std::string& rules) {
  return ParseSetup(ParseRulesWord(rules).value().options).value();
}

// Every number of players with every mix of the three variants, on both boards.
inline std::vector<std::string> EveryVariant() {
  std::vector<std::string> all;
  for (const char* players :
       {"players=2", "players=3", "players=4", "teams", "colours=green+blue,hats=2"}) {
    for (const char* variants : {"", ",sweep", ",lap", ",sweep,lap"}) {
      for (const std::string& board : {std::string(), "," + kSmallBoard}) {
        all.push_back(absl::StrCat("hatt:quiet=60,", players, variants, board));
      }
    }
  }
  return all;
}

}  // namespace brett::hatt
