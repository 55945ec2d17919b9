#include <gmock/gmock.h>

#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "base/files.h"
#include "engine/hatt/ai/baselines.h"
#include "engine/hatt/rules/moves.h"
#include "engine/hatt/rules/position_text.h"
#include "engine/support/random.h"
#include "tests/engine/hatt/setups.h"
#include "tests/support/games.h"
#include "tests/support/status.h"

namespace brett::hatt {
namespace {

using testing::Contains;
using testing::IsSupersetOf;
using testing::Not;

// The rows of a table of test data, without its heading.
std::vector<std::vector<std::string>> RowsOf(const std::string& name) {
  const std::string text =
      ReadFile(BRETT_SOURCE_FOLDER "/tests/data/hatt/" + name, 1 << 20).value();
  std::vector<std::vector<std::string>> rows;
  for (const absl::string_view line : absl::StrSplit(text, '\n', absl::SkipEmpty())) {
    rows.push_back(absl::StrSplit(line, '\t'));
  }
  return {rows.begin() + 1, rows.end()};
}

std::vector<std::string> MovesOf(const Playthrough& game) {
  std::vector<std::string> moves;
  for (const LegalMove& move : game.state().LegalMoves()) moves.push_back(move.move);
  return moves;
}

std::string WinnersOf(const State& state) {
  std::vector<Colour> winners;
  for (const Outcome::Result& result : state.Result().value_or(Outcome()).results) {
    if (result.share > 0) winners.push_back(result.colour);
  }
  return winners.empty() ? "-" : absl::StrJoin(winners, " ");
}

TEST(HattRulesTest, PerftMatchesTheTable) {
  const auto rows = RowsOf("perft.tsv");
  ASSERT_EQ(rows.size(), 9);
  for (const auto& row : rows) {
    const Playthrough game = GameAt(PositionOf(row[0], row[1] == "start" ? "" : row[1]));
    int depth = 0;
    for (const absl::string_view leaves : absl::StrSplit(row[2], ' ')) {
      EXPECT_EQ(absl::StrCat(game.state().Perft(++depth)), leaves) << row[0] << " " << row[1];
    }
  }
}

TEST(HattRulesTest, EveryCaseOfTheTable) {
  const auto rows = RowsOf("cases.tsv");
  ASSERT_EQ(rows.size(), 40);
  for (const auto& row : rows) {
    SCOPED_TRACE(row[0]);
    Playthrough game = GameAt(PositionOf(row[1], row[2]));
    const absl::Status status = game.Play(row[3]);
    if (row[4] == "illegal") {
      EXPECT_TRUE(IsRefused(status, row[3]));
      continue;
    }
    ASSERT_EQ(status, absl::OkStatus());
    const std::string text = game.state().Text();
    EXPECT_EQ(row[5] == "-" ? text : text.substr(0, text.find(' ')), row[4]);
    EXPECT_EQ(WinnersOf(game.state()), row[5]);
  }
}

Hats AllHats(const Position& position) {
  Hats all;
  for (int colour = 0; colour < kColourCount; ++colour) {
    for (const Stack& stack : position.stacks[colour]) {
      all += stack.under;
      all += Hats::One(colour);
    }
  }
  return all;
}

TEST(HattRulesTest, HatsLeaveOnlyByGoingHomeAndReturnOnlyByALap) {
  Random random(1);
  int lap_count = 0;
  for (const std::string& rules : EveryVariant()) {
    const auto setup = SetupOf(rules);
    for (int game = 0; game < 30; ++game) {
      for (Position position = StartOf(setup); !position.IsOver();) {
        const Position before = position;
        position.die = 1 + random.Below(kFaceCount);
        const MoveList moves = LegalMoves(setup, position);
        const Script& player = game % 2 == 0 ? kRandomScript : kGreedyScript;
        const Effects effects =
            MakeMove(setup, position, ChooseAs(player, setup, position, moves, random));
        lap_count += effects.regained > 0 ? 1 : 0;
        for (int colour = 0; colour < kColourCount; ++colour) {
          int expected = AllHats(before).Of(colour);
          if (Has(setup.OpponentsOf(before.mover), colour))
            expected -= effects.delivered.Of(colour);
          if (colour == before.mover && effects.regained > 0) expected = setup.hats;
          ASSERT_EQ(AllHats(position).Of(colour), expected) << rules;
        }
      }
    }
  }
  EXPECT_GT(lap_count, 0);
}

TEST(HattRulesTest, AResignersHatsLeaveAndItsPrisonersGoHome) {
  Playthrough game = GameAt(PositionOf("hatt:lap", "j7:rgb/f2:g/j9:brr/r9:y r 3 7 g+9"));
  ASSERT_TRUE(game.Play("resign:red").ok());
  EXPECT_EQ(game.state().Text(), "a9:g/f2:g/j17:b/j9:b/r9:y g - 7 -");
  EXPECT_TRUE(IsRefused(game.Play("resign:red"), "has left already"));
  ASSERT_TRUE(game.Play("4").ok() && game.Play("resign:yellow").ok());
  EXPECT_EQ(game.state().Die(), 4);
}

TEST(HattRulesTest, RoutesAreWrittenOutOnlyWhereTheirResultsDiffer) {
  const std::string rules = "hatt:players=2," + kSmallBoard;
  const std::string position = "e2:r/c2:b/e9:b r 6";
  Playthrough plain = GameAt(PositionOf(rules, position));
  EXPECT_THAT(MovesOf(plain), Contains("e2-b5").Times(1));
  ASSERT_TRUE(plain.Play("e2-e3-e4-e5-d5-c5-b5").ok());
  EXPECT_EQ(plain.position().moves.back(), "e2-b5");

  Playthrough sweep = GameAt(PositionOf(rules + ",sweep", position));
  EXPECT_THAT(MovesOf(sweep),
              IsSupersetOf({"e2-d2-c2-b2-b3-b4-b5", "e2-e3-e4-e5-d5-c5-b5", "e2-h5"}));
  EXPECT_THAT(MovesOf(sweep), Not(Contains("e2-b5")));
  EXPECT_TRUE(IsRefused(sweep.Play("e2-b5"), "write every field"));
}

TEST(HattRulesTest, SymmetricPositionsShareAKey) {
  const auto key = [](const char* rules, const char* position) {
    return GameAt(PositionOf(rules, position)).state().CanonicalKey();
  };
  EXPECT_EQ(key("hatt:players=2,lap", "f2:r/j17:b r - 0 r+4"),
            key("hatt:players=2,lap", "m2:r/j17:b r - 0 r-4"));
  EXPECT_NE(key("hatt:players=2,lap", "f2:r/j17:b r - 0 r+4"),
            key("hatt:players=2,lap", "m2:r/j17:b r - 0 r+4"));
  EXPECT_EQ(key("hatt", "j2:r/a9:g r"), key("hatt", "b9:g/j17:b g"));
  // A mirror would reverse the order of play.
  EXPECT_NE(key("hatt", "j2:r/a9:g r"), key("hatt", "j2:r/r9:y r"));
}

TEST(HattRulesTest, ImpossibleInputIsNamed) {
  const std::vector<std::array<const char*, 4>> cases = {
      {"hatt", "j1:r,r,r,r/j9:brrr r", "", "red has more than 6 hats"},
      {"hatt", "j9:brrrrrrrrrrrrrrrrr/j1:r r", "", "red has more than 6 hats"},
      {"hatt:hats=1", "j1:r,r/j17:b r", "", "red has more than 1"},
      {"hatt", "i5:r/j17:b r", "", "unknown field \"i5\""},
      {"hatt", "j17:r/j9:b r", "", "blue's start field"},
      {"hatt", "j1:rb/j9:b r", "", "only lone red hats"},
      {"hatt:players=2", "a9:r/j9:b r", "", "green's start field"},
      {"hatt:players=2", "j1:r/j9:bg r", "", "green is not playing"},
      {"hatt", "j1:r/j9:bg g", "", "no free hat"},
      {"hatt", "j1:r/j9:b r 7", "", "the die"},
      {"hatt", "j1:r/j9:b", "", "MOVER"},
      {"hatt", "f2:r/j9:b r - 0 r+4", "", "no lap"},
      {"hatt:lap", "j5:r/j9:b r - 0 r+4", "", "off the circle"},
      {"hatt:lap", "f2:r,r/j9:b r - 0 r+4", "", "exactly one pile"},
      {"hatt:lap", "f2:r/j9:b r - 0 r+52", "", "1 to 51 steps"},
      {"hatt:players=3,teams", "", "", "teams needs four players"},
      {"hatt:players=5", "", "", "from 2 to 4"},
      {"hatt:players=3,colours=red+blue", "", "", "colours names 2"},
      {"hatt:players=2,first=green", "", "", "not playing"},
      {"hatt:sweep=perhaps", "", "", "true or false"},
      {"hatt", "", "j1-j2", "must be rolled first; legal: 1 2 3 4 5 6"},
      {"hatt", "j1:r/j9:b r 2", "3", "already shows 2"},
      {"hatt", "j1:r/j9:b r 2", "j9-j7", "no pile of red's"},
      {"hatt", "j1:r/j9:b r 2", "j1-j4", "exactly 2 steps"},
      {"hatt", "j3:r/j9:b r 2", "j3-j1", "only a tower"},
  };
  for (const auto& [rules, start, move, words] : cases) {
    EXPECT_TRUE(
        IsRefused(Playthrough::Replay(TestRegistry(), PositionOf(rules, start, {move})), words))
        << words;
  }
}

}  // namespace
}  // namespace brett::hatt
