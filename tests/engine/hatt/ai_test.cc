#include <gmock/gmock.h>

#include <sstream>

#include "engine/core/weights_file.h"
#include "engine/hatt/ai/endings.h"
#include "engine/hatt/ai/evaluator.h"
#include "engine/hatt/embedded.h"
#include "engine/hatt/rules/moves.h"
#include "engine/hatt/rules/position_text.h"
#include "engine/lab/duel.h"
#include "engine/lab/hatt/ending_solver.h"
#include "engine/lab/hatt/optimiser.h"
#include "tests/engine/hatt/setups.h"
#include "tests/support/games.h"

namespace brett::hatt {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::Not;

Candidate Choice(const std::string& rules, const std::string& position,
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
  EXPECT_EQ(lab::Duel(TestRegistry(), options, report), absl::OkStatus());
  return {std::stod(report.str().substr(report.str().find("wins ") + 5)), report.str()};
}

TEST(HattAiTest, TheBuiltInFilesAreWholeAndOfThisFormat) {
  EXPECT_TRUE(CopyWeights<Network>(UnpackWeights(BuiltInNetworkFile()).value()).ok());
  const size_t size = kEndingKinds.size() * EndingIndex{81}.Size() * sizeof(uint16_t);
  EXPECT_TRUE(UnpackWeights(BuiltInEndingsFile())
                  ->Expect("hatt-endings", kEndingsFormatVersion, size)
                  .ok());
}

TEST(HattAiTest, TakingTheLastHatIsAProvenWin) {
  const Candidate best = Choice("hatt:players=2", "j7:r/j1:r/j9:br r 2", {.exact = true});
  EXPECT_EQ(best.move, "j7-j9");
  EXPECT_EQ(best.certainty, Certainty::kExact);
  EXPECT_THAT(best.expected_shares, ElementsAre(1, 0));
}

TEST(HattAiTest, KnowsTheQuietCounter) {
  const char* rules = "hatt:players=2,quiet=200";
  // Ahead, it lets the limit end the game. Behind, it captures to go on.
  EXPECT_THAT(Choice(rules, "j7:r/j1:r,r/j9:b/j11:b r 2 199").expected_shares, ElementsAre(1, 0));
  EXPECT_NE(Choice(rules, "j7:r/j1:r,r/j9:b/j11:b r 2 199").move, "j7-j9");
  EXPECT_EQ(Choice(rules, "j7:r/j9:b/j11:b,b,b r 2 199").move, "j7-j9");
  EXPECT_GT(Choice(rules, "j1:r,r,r/j17:b,b r 1 180").expected_shares[0],
            Choice(rules, "j1:r,r,r/j17:b,b r 1 0").expected_shares[0]);
}

TEST(HattAiTest, AnnouncesALapAndCompletesIt) {
  const char* rules = "hatt:players=2,lap,quiet=200";
  EXPECT_TRUE(Choice(rules, "j2:r/j17:b,b,b r 5").move.ends_with("!"));
  EXPECT_EQ(Choice(rules, "f2:r/j17:b,b,b r 3 0 r+50").move, "f2-c2");
}

TEST(HattAiTest, BringsAPartnerBack) {
  EXPECT_EQ(Choice("hatt:teams,quiet=200", "j3:rbbb/j5:r/a9:g,g,g/r9:y,y r 2").move, "j3-j1");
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
  EXPECT_EQ(Choice("hatt", hat_in_reach, {.level = "greedy"}).move, "j7-j9");
  // Three faces would take a tower of three: 60 for the capture, and -90.
  EXPECT_NE(Choice("hatt", "j7:rg/j9:b/j10:b/j11:b/j12:b r 2", {.level = "careful"}).move, "j7-j9");
  EXPECT_EQ(Choice("hatt", "j3:rb/j7:r/j17:b r 2", {.level = "greedy"}).move, "j3-j1");
  EXPECT_EQ(Choice("hatt:lap", "f2:r/j17:b r 1 0 r+9", {.level = "greedy"}).move, "f2-e2");
}

TEST(HattAiTest, BeatsTheBaselinesAlsoOnABoardThatItNeverSaw) {
  EXPECT_GT(DuelResult({.rules = "hatt", .opponent = "greedy", .depth = 1, .game_count = 40}).first,
            85);
  EXPECT_GT(DuelResult({.rules = "hatt:players=2," + kSmallBoard,
                        .opponent = "sloppy",
                        .depth = 1,
                        .game_count = 200})
                .first,
            55);
}

TEST(HattAiTest, WithoutAQuietLimitItsGamesAgainstItselfEnd) {
  const auto [share, report] =
      DuelResult({.rules = "hatt:players=2,quiet=0,hats=2", .depth = 1, .game_count = 10});
  EXPECT_THAT(report, Not(testing::HasSubstr("unfinished")));
}

// One roll and the best move lead from a solved position to its own value.
TEST(EndingsTest, TheBuiltInTablesSatisfyTheirEquation) {
  Random random(2);
  const Network no_network{};
  const Evaluator evaluator(no_network, ForwardPassFor(Simd::kPortable));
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
        best = std::max(best, evaluator.Evaluate(setup, after, 0)[position.mover]);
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

TEST(EndingsTest, TheSolverFindsThatTwoHatsBeatOne) {
  const auto setup = SetupOf("hatt:players=2," + kSmallBoard);
  const lab::SolvedEndings solved = lab::SolveEndings(setup, 0, 2, 1e-4);
  const auto value = [&](const char* text) {
    const EndingIndex index = {setup.board->field_count(), 0, 2};
    return solved
        .values[*index.Of(ParsePosition(setup, text).value(), setup.board->symmetries()[0].fields)];
  };
  EXPECT_NEAR(value("e1:r/e9:b r") + value("e1:r/e9:b b"), 1, 1e-3);
  EXPECT_GT(value("e1:r,r/e9:b r"), value("e1:r/e9:b r") + 0.1);
}

TEST(OptimiserTest, LearnsATarget) {
  const auto network = lab::RandomNetwork(Random(3));
  lab::Optimiser optimiser(ForwardPassFor(Simd::kPortable));
  Inputs inputs;
  inputs.KeepPositive({0, 1});
  float error = 1;
  for (int step = 0; step < 300; ++step) {
    error = optimiser.Learn(*network, inputs, 3, {0.7F, 0.1F, 0.2F});
    optimiser.Step(*network, 0.003F);
  }
  EXPECT_LT(error, 1e-4);
}

}  // namespace
}  // namespace brett::hatt
