#include <algorithm>
#include <array>

#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "adapters/games/profile.h"
#include "base/status.h"

namespace brett::games {

const Profile& OthelloProfile();

namespace {

absl::StatusOr<std::string> HattTextOf(const Profile::Arrangement& arrangement) {
  if (arrangement.piles.empty()) return Invalid("the board has no hat");
  const std::string piles =
      absl::StrJoin(arrangement.piles, "/", [](std::string* text, const auto& pile) {
        absl::StrAppend(text, pile.field, ":");
        for (const std::string& colour : pile.colours) *text += colour.substr(0, 1);
      });
  return absl::StrCat(piles, " ", arrangement.player.substr(0, 1), " ",
                      arrangement.die == 0 ? "-" : absl::StrCat(arrangement.die));
}

}  // namespace

std::span<const Profile* const> Profiles() {
  static const Profile hatt = [] {
    Profile profile;
    profile.name = "hatt";
    profile.title = "Hatt over Hatt";
    profile.example_rules = "hatt:players=2";
    profile.colours = {"red", "green", "blue", "yellow"};
    profile.is_unmistakable = [](absl::string_view line) {
      // A position, or a roll and then a move from a field that Othello's board lacks.
      static const LazyRE2 kNotation = {
          R"((?i)^"?[a-r]\d+:[rgby]+[,/]|\b[1-6][\s,]+(?:[j-r]\d+|[a-h](?:9|1\d))(?:\(\w+\))?-[a-r]\d)"};
      return records::Matches(line, kNotation);
    };
    profile.text_of = HattTextOf;
    // A short game with every variant shows as much as a long one.
    profile.trial_options = ":players=3,hats=2,sweep,lap,quiet=20";
    profile.illegal_move = "j1-j17";
    return profile;
  }();
  static const std::array all = {&OthelloProfile(), &hatt};
  return all;
}

const Profile& ProfileOf(absl::string_view rules) {
  static const Profile plain;
  for (const Profile* game : Profiles()) {
    if (absl::EqualsIgnoreCase(rules.substr(0, rules.find(':')), game->name)) return *game;
  }
  return plain;
}

bool IsTitle(absl::string_view line) {
  return std::ranges::none_of(Profiles(), [&](const Profile* game) {
    return game->is_notation != nullptr && game->is_notation(line);
  });
}

bool IsDashedPosition(absl::string_view word) {
  return std::ranges::any_of(Profiles(), [&](const Profile* game) {
    return game->is_dashed_position != nullptr && game->is_dashed_position(word);
  });
}

}  // namespace brett::games
