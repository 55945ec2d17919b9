// Rules written as one word: "othello", "othello:empties=nobody", "hatt:players=2,sweep".
#pragma once

#include <map>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace brett {

inline constexpr size_t kMaxBoardFileBytes = 64 << 10;

struct RulesWord {
  std::string game_type;
  std::map<std::string, std::string> options;  // One without a value is "true".
};

enum class BoardFiles { kRead, kRefuse };

// Reads the syntax only; the game judges names and values. For "board=FILE" the value is the
// text of that file, since a daemon opens no file that a client names.
absl::StatusOr<RulesWord> ParseRulesWord(absl::string_view word,
                                         BoardFiles files = BoardFiles::kRead);

}  // namespace brett
