#include <gmock/gmock.h>

#include <climits>
#include <sstream>

#include "engine/hatt/ai/baselines.h"
#include "engine/hatt/ai/endings.h"
#include "engine/hatt/ai/evaluator.h"
#include "engine/hatt/ai/temper.h"
#include "engine/hatt/embedded.h"
#include "engine/hatt/rules/moves.h"
#include "engine/hatt/rules/position_text.h"
#include "engine/hatt/rules/threats.h"
#include "engine/lab/duel.h"
#include "engine/support/random.h"
#include "engine/support/weights_file.h"
#include "tests/engine/hatt/setups.h"
#include "tests/support/games.h"

namespace brett::hatt {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::Not;

Candidate Best(const std::string& rules, const std::string& position,
               const Limits& limits = {.depth = 2}) {
  return SearchOnce(GameAt(PositionOf(rules, position)), {limits}).candidates.front();
}

std::vector<std::string> ReasonTexts(const std::string& rules, const std::string& position,
                                     const std::string& move) {
  const Analysis analysis = SearchOnce(GameAt(PositionOf(rules, position)), {{.depth = 1}, 99});
  std::vector<std::string> texts;
  for (const Reason& reason :
       std::ranges::find(analysis.candidates, move, &Candidate::move)->reasons) {
    texts.push_back(reason.code + ": " + reason.text);
  }
  return texts;
}

// The player's share of wins in percent, and the report.
std::pair<double, std::string> DuelResult(const lab::DuelOptions& options) {
  std::ostringstream report;
  EXPECT_EQ(lab::Duel(options, report), absl::OkStatus());
  return {std::stod(report.str().substr(report.str().find("wins ") + 5)), report.str()};
}

TEST(HattAiTest, TheBuiltInFilesAreWholeAndOfThisFormat) {
  EXPECT_EQ(Weights::From(UnpackWeights(BuiltInNetworkFile()).value()).value().Pack(),
            BuiltInNetworkFile());
  const size_t size = kEndingKinds.size() * EndingIndex{81}.Size() * sizeof(uint16_t);
  EXPECT_TRUE(UnpackWeights(BuiltInEndingsFile())
                  ->Expect("hatt-endings", kEndingsFormatVersion, size)
                  .ok());
}

TEST(HattAiTest, TakingTheLastHatIsAProvenWin) {
  const Candidate best = Best("hatt:players=2", "j7:r/j1:r/j9:br r 2", {.exact = true});
  EXPECT_EQ(best.move, "j7-j9");
  EXPECT_EQ(best.certainty, Certainty::kExact);
  EXPECT_THAT(best.expected_shares, ElementsAre(1, 0));
}

// The threats are looked up in tables, and so must be held to the rules under every variant.
TEST(ThreatsTest, AFaceThreatensAPileExactlyIfSomeMoveWithItTakesThePile) {
  Random random(7);
  for (const std::string& rules : EveryVariant()) {
    const auto setup = SetupOf(rules);
    for (Position position = StartOf(setup); !position.IsOver();) {
      const Threats threats(setup, position);
      for (position.die = 1; position.die <= kFaceCount; ++position.die) {
        FieldSet taken = 0;
        for (const Move& move : LegalMoves(setup, position)) {
          Position after = position;
          taken |= MakeMove(setup, after, move).captured_on;
        }
        FieldSet threatened = 0;
        for (int victim = 0; victim < kColourCount; ++victim) {
          for (const Stack& stack : position.stacks[victim]) {
            const FaceSet faces = threats.By(position.mover, victim, stack.field);
            if ((faces >> (position.die - 1)) % 2 == 1) threatened |= Just(stack.field);
          }
        }
        ASSERT_TRUE(taken == threatened) << rules << ": " << PositionText(setup, position);
      }
      position.die = 1 + random.Below(kFaceCount);
      const MoveList moves = LegalMoves(setup, position);
      MakeMove(setup, position, moves[random.Below(moves.size())]);
    }
  }
}

TEST(HattAiTest, KnowsTheQuietCounter) {
  const char* rules = "hatt:players=2,quiet=200";
  // Ahead, it lets the limit end the game. Behind, it captures to go on.
  EXPECT_THAT(Best(rules, "j7:r/j1:r,r/j9:b/j11:b r 2 199").expected_shares, ElementsAre(1, 0));
  EXPECT_NE(Best(rules, "j7:r/j1:r,r/j9:b/j11:b r 2 199").move, "j7-j9");
  EXPECT_EQ(Best(rules, "j7:r/j9:b/j11:b,b,b r 2 199").move, "j7-j9");
  EXPECT_GT(Best(rules, "j1:r,r,r/j17:b,b r 1 180").expected_shares[0],
            Best(rules, "j1:r,r,r/j17:b,b r 1 0").expected_shares[0]);
}

TEST(HattAiTest, AnnouncesALapAndCompletesIt) {
  const char* rules = "hatt:players=2,lap,quiet=200";
  EXPECT_TRUE(Best(rules, "j2:r/j17:b,b,b r 5").move.ends_with("!"));
  EXPECT_EQ(Best(rules, "f2:r/j17:b,b,b r 3 0 r+50").move, "f2-c2");
}

TEST(HattAiTest, BringsAPartnerBack) {
  EXPECT_EQ(Best("hatt:teams,quiet=200", "j3:rbbb/j5:r/a9:g,g,g/r9:y,y r 2").move, "j3-j1");
}

TEST(HattAiTest, ReasonsStateWhatTheMoveDoes) {
  EXPECT_THAT(
      ReasonTexts("hatt", "j7:r/j9:gb/j11:b/e9:g r 2", "j7-j9"),
      ElementsAre(
          "captures: takes 1 green hat and 1 blue hat",
          "at_risk: j9 can be taken before the next turn: 31% (green with a 4, blue with a 2)"));
  EXPECT_THAT(ReasonTexts("hatt:teams", "j3:rrggb/r9:y r 2", "j3-j1"),
              ElementsAre("brings_home: brings 2 green hats home, out of the game",
                          "frees: frees 1 red hat and 1 blue hat",
                          "safe: no pile can be taken before the next turn"));
  EXPECT_THAT(ReasonTexts("hatt", "j1:r/j7:b r 4", "j1-j5"),
              Contains("free_zone: reaches a free zone"));
  EXPECT_THAT(ReasonTexts("hatt:lap", "f2:r/j17:b r 1 0 r+9", "f2-g2"),
              Contains("ends_lap: gives up the lap"));
}

TEST(HattAiTest, BaselinesFollowTheirDefinitions) {
  const char* hat_in_reach = "j7:r/j9:b/j1:r/j17:b r 2";
  EXPECT_EQ(Best("hatt", hat_in_reach, {.level = "greedy"}).move, "j7-j9");
  // Three faces would take a tower of three: 60 for the capture, and -90.
  EXPECT_NE(Best("hatt", "j7:rg/j9:b/j10:b/j11:b/j12:b r 2", {.level = "careful"}).move, "j7-j9");
  EXPECT_EQ(Best("hatt", "j3:rb/j7:r/j17:b r 2", {.level = "greedy"}).move, "j3-j1");
  EXPECT_EQ(Best("hatt:lap", "f2:r/j17:b r 1 0 r+9", {.level = "greedy"}).move, "f2-e2");
}

TEST(HattAiTest, BeatsTheBaselinesAlsoOnABoardThatItNeverSaw) {
  EXPECT_GT(
      DuelResult({.rules = "hatt", .opponent = "greedy", .depth = 1, .game_count = 200}).first, 85);
  EXPECT_GT(DuelResult({.rules = "hatt:players=2," + kSmallBoard,
                        .opponent = "sloppy",
                        .depth = 1,
                        .game_count = 200})
                .first,
            55);
}

TEST(HattAiTest, ByThePrintedRulesItHuntsDownACarefulPlayer) {
  const auto [share, report] = DuelResult({.rules = "hatt:players=2,quiet=0",
                                           .opponent = "careful",
                                           .depth = 1,
                                           .max_turns = 3000,
                                           .game_count = 40});
  EXPECT_GT(share, 65);
  EXPECT_THAT(report, Not(testing::HasSubstr("quiet")));
}

TEST(HattAiTest, ItDigsOutAnOpponentWhoCampsOnFreeZones) {
  const Script camper = {.capture = 30, .homeward = 2, .risk = -40, .shelter = 2};
  const auto setup = SetupOf("hatt:players=2");
  const Evaluator evaluator(Weights::BuiltIn(), PathFor(ChooseSimd().value()));
  Random random(3);
  float wins = 0;
  for (int game = 0; game < 20; ++game) {
    Position position = StartOf(setup);
    for (int turn = 0; turn < 3000 && !position.IsOver(); ++turn) {
      position.die = 1 + random.Below(kFaceCount);
      const MoveList moves = LegalMoves(setup, position);
      const Temper temper = {PatienceAfter(position.quiet, setup)};
      MakeMove(setup, position,
               position.mover == 0
                   ? ChooseAs(temper, evaluator, setup, position, moves, random).move
                   : ChooseAs(camper, setup, position, moves, random));
    }
    if (position.IsOver()) wins += FinalShares(setup, position)[0];
  }
  EXPECT_GE(wins, 12);
}

TEST(HattAiTest, WithoutAQuietLimitItsGamesAgainstItselfEnd) {
  const auto [share, report] =
      DuelResult({.rules = "hatt:players=2,quiet=0,hats=2", .depth = 1, .game_count = 10});
  EXPECT_THAT(report, Not(testing::HasSubstr("unfinished")));
}

TEST(HattAiTest, WithoutLuckAFewGamesShowThatCopiesAreEven) {
  const std::string report = DuelResult({.rules = "hatt:players=2,quiet=0,hats=2",
                                         .depth = 1,
                                         .weighs_luck = true,
                                         .game_count = 16})
                                 .second;
  const std::string line = report.substr(report.find("without luck: ") + 14);
  EXPECT_NEAR(std::stod(line), 50, 7);
  EXPECT_LT(std::stod(line.substr(line.find("+- ") + 3)), 7);  // With luck it is about 24.
}

TEST(HattAiTest, ADuelSaysWhenItAddsAQuietLimit) {
  EXPECT_THAT(DuelResult({.rules = "hatt", .level = "greedy", .game_count = 1}).second,
              testing::StartsWith("Adding quiet=200"));
}

TEST(HattAiTest, TheLowLevelsFinishTheirGamesAndRankInOrder) {
  for (const auto& [higher, lower] : {std::pair("4", "1"), {"7", "4"}}) {
    EXPECT_GT(DuelResult({.rules = "hatt:players=2,quiet=0",
                          .level = higher,
                          .opponent = lower,
                          .max_turns = 1000,
                          .game_count = 400})
                  .first,
              60)
        << higher;
  }
}

TEST(HattAiTest, WhatTheTableHoldsChangesNoAnswer) {
  const Playthrough game = GameAt(PositionOf("hatt:players=3", "j7:r/e9:gb/j13:b/j1:r/a9:g r 3"));
  const auto searcher = game.rules().NewSearcher(1 << 20);
  SearchControl control;
  const SearchRequest request = {{.depth = 4}, 3};
  const Analysis fresh = searcher->Search(game.state(), request, control);
  const Analysis again = searcher->Search(game.state(), request, control);
  const Analysis cramped = game.rules().NewSearcher(0)->Search(game.state(), request, control);
  EXPECT_LT(again.node_count, fresh.node_count / 2);
  for (const Analysis& other : {again, cramped}) {
    EXPECT_EQ(other.candidates[0].move, fresh.candidates[0].move);
    EXPECT_THAT(other.expected_shares,
                testing::Pointwise(testing::DoubleNear(1e-5), fresh.expected_shares));
  }
  searcher->Forget();
  EXPECT_EQ(searcher->Search(game.state(), request, control).node_count, fresh.node_count);
}

// The capture leads both to one position.
TEST(HattAiTest, WhatItFoundWithOnePatienceIsNotUsedWithAnother) {
  const Playthrough fresh = GameAt(PositionOf("hatt:players=2", "j7:r/j1:r/j9:b/j11:b r 2 0"));
  const Playthrough weary = GameAt(PositionOf("hatt:players=2", "j7:r/j1:r/j9:b/j11:b r 2 9000"));
  const SearchRequest request = {{.depth = 2}};
  const auto searcher = fresh.rules().NewSearcher(1 << 20);
  SearchControl control;
  const Candidate first = searcher->Search(fresh.state(), request, control).candidates[0];
  const Candidate second = searcher->Search(weary.state(), request, control).candidates[0];
  ASSERT_EQ(first.move, "j7-j9");
  ASSERT_EQ(second.move, "j7-j9");
  EXPECT_NE(second.expected_shares, first.expected_shares);
  EXPECT_EQ(second.expected_shares, SearchOnce(weary, request).candidates[0].expected_shares);
}

TEST(PatienceTest, IsShorterWithMoreSidesAndWearsOut) {
  const auto two = SetupOf("hatt:teams");
  EXPECT_LT(PatienceAfter(0, SetupOf("hatt")), PatienceAfter(0, two));
  EXPECT_LT(PatienceAfter(100, two), PatienceAfter(0, two));
  EXPECT_EQ(PatienceAfter(INT_MAX, two), kWornPatience);
}

// One roll and the best move lead from a solved position to its own value.
TEST(EndingsTest, TheBuiltInTablesSatisfyTheirEquation) {
  Random random(2);
  for (int i = 0; i < 3000; ++i) {
    const hatt::Setup setup = {.sweep = i % 2 == 0};
    const int strong = random.Below(kColourCount);
    const int weak = (strong + 1 + random.Below(kColourCount - 1)) % kColourCount;
    const auto anywhere = [&] { return setup.board->plan().circle[random.Below(52)]; };
    Position position = {.mover = static_cast<uint8_t>(i % 4 < 2 ? strong : weak)};
    position.stacks[strong].Add(anywhere());
    position.stacks[weak].Add(anywhere(), i % 3 == 1 ? Hats::One(strong) : Hats());
    if (i % 3 == 2) position.stacks[strong].Add(anywhere());

    float expected = 0;
    for (position.die = 1; position.die <= kFaceCount; ++position.die) {
      float best = 0;
      for (const Move& move : LegalMoves(setup, position)) {
        Position after = position;
        MakeMove(setup, after, move);
        best =
            std::max(best, after.IsOver() ? 1 : LookUpEnding(setup, after).value()[position.mover]);
      }
      expected += best / kFaceCount;
    }
    ASSERT_NEAR(LookUpEnding(setup, position).value()[position.mover], expected, 1e-4)
        << PositionText(setup, position);
  }
}

TEST(EndingsTest, TheTablesAreNotUsedWhereTheirAssumptionsFail) {
  for (const std::string& rules :
       {std::string("hatt:quiet=200"), std::string("hatt:lap"), "hatt:" + kSmallBoard}) {
    const auto setup = SetupOf(rules);
    EXPECT_FALSE(LookUpEnding(setup, ParsePosition(setup, "e2:r/h2:b r").value())) << rules;
  }
}

}  // namespace
}  // namespace brett::hatt
