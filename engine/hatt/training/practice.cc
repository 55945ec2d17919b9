#include "engine/hatt/training/practice.h"

#include <bit>

#include "engine/hatt/rules/threats.h"

namespace brett::hatt {
namespace {

// A game that is broken off is scored by the network.
constexpr size_t kLongestGame = 1500;
constexpr int kLongestCalm = 400;

// Where a hat stands matters for a few turns, and how many there are for thousands. A label that
// mostly looks near, and a little very far, learns both with less noise than one lambda can.
constexpr float kFarLambda = 0.997F;
constexpr float kFarPart = 0.07F;

// The rolls on which much hangs, since they can take a pile or bring one home.
FaceSet SharpFaces(const Setup& setup, const Position& position) {
  const int mover = position.mover;
  const Threats threats(setup, position);
  FaceSet faces = 0;
  for (int colour = 0; colour < kColourCount; ++colour) {
    for (const Stack& stack : position.stacks[colour]) {
      faces |= threats.By(mover, colour, stack.field);
      const int way_home = setup.board->Distance(stack.field, setup.StartOf(mover));
      if (colour == mover && stack.IsTower() && way_home <= kFaceCount)
        faces |= 1 << (way_home - 1);
    }
  }
  return faces;
}

class PracticeGame {
 public:
  PracticeGame(const Setup& setup, const Lineup& lineup, const CpuPath& path, Random& random)
      : setup_(setup),
        lineup_(lineup),
        path_(path),
        random_(random),
        pupil_(*lineup.players[std::countr_zero(lineup.pupils)].weights, path) {}

  void Play(Position position) {
    // The network must also learn what its bad moves are worth, or it would overrate them.
    const int blunder_percent = random_.Percent(50) ? 3 : 0;
    Prospect prospect = pupil_.Evaluate(setup_, position, lineup_.patience);
    while (!position.IsOver() && position.FreeHats(lineup_.pupils) > 0 &&
           turns_.size() < kLongestGame && position.quiet < kLongestCalm) {
      const bool blunders = Has(lineup_.pupils, position.mover) && random_.Percent(blunder_percent);
      prospect = TakeTurn(position, prospect, blunders);
    }
  }

  std::vector<Lesson> Label(float lambda) const {
    const std::vector<Prospect> near = Returns(lambda, /*spans_blunders=*/false);
    const std::vector<Prospect> far = Returns(kFarLambda, /*spans_blunders=*/true);
    std::vector<Lesson> lessons;
    lessons.reserve(turns_.size());
    for (size_t i = 0; i < turns_.size(); ++i) {
      Prospect target;
      target.Add(near[i], 1 - kFarPart);
      target.Add(far[i], kFarPart);
      lessons.push_back({&setup_, turns_[i].position, lineup_.patience, target, lineup_.pupils,
                         lineup_.pupils == setup_.colours});
    }
    return lessons;
  }

 private:
  struct Turn {
    Position position;
    Prospect reached;   // After the move.
    Prospect expected;  // After the move that was meant, less the luck of the roll.
    bool is_blunder;
  };

  // A turn's return is what it expected, and a part of how the next return differs from what was
  // reached. So neither the luck of a roll nor the cost of a blunder enters it.
  std::vector<Prospect> Returns(float lambda, bool spans_blunders) const {
    std::vector<Prospect> returns(turns_.size());
    for (size_t i = turns_.size(); i-- > 0;) {
      const Turn& turn = turns_[i];
      returns[i] = turn.expected;
      if (i + 1 < turns_.size() && (spans_blunders || !turn.is_blunder)) {
        returns[i].Add(returns[i + 1], lambda);
        returns[i].Add(turn.reached, -lambda);
      }
      returns[i].Discount(DiscountIn(setup_, turn.position, lineup_.patience));
    }
    return returns;
  }

  // `before` and the result are the pupil's view of `position`.
  Prospect TakeTurn(Position& position, const Prospect& before, bool blunders) {
    Turn& turn = turns_.emplace_back(Turn{.position = position, .is_blunder = blunders});
    position.die = 1 + random_.Below(kFaceCount);
    Choice choice = Choose(position);
    turn.expected = choice.prospect;
    turn.expected.Add(LuckOfRoll(position, before), -1);
    if (blunders) choice = ChooseAs(kRandomScript, position);
    MakeMove(setup_, position, choice.move);
    return turn.reached = choice.prospect;
  }

  // A guess at what the roll was worth, less the mean of the guesses for all faces. So it is zero
  // on average however poor the guesses are, and they can be cheap.
  Prospect LuckOfRoll(Position position, const Prospect& before) {
    const int roll = position.die;
    const int mover = position.mover;
    // A last pile can be driven into danger by any roll, and has few moves to try.
    const bool is_alone = position.stacks[mover].size() == 1;
    const FaceSet sharp = is_alone ? 0 : SharpFaces(setup_, position);
    Prospect luck;
    Prospect rest = before;  // What the other faces add to it.
    int other_count = kFaceCount;
    bool is_other = true;
    for (position.die = 1; position.die <= kFaceCount; ++position.die) {
      if (!is_alone && (sharp >> (position.die - 1)) % 2 == 0) continue;
      const Prospect guess =
          (is_alone ? Choose(position) : ChooseAs(kGreedyScript, position)).prospect;
      const bool is_declined =
          !is_alone && !lineup_.players[mover].script && guess.values[mover] < before.values[mover];
      if (is_declined) continue;
      rest.Add(guess, -1.0F / kFaceCount);
      --other_count;
      if (position.die != roll) continue;
      luck = guess;
      is_other = false;
    }
    if (is_other) luck.Add(rest, static_cast<float>(kFaceCount) / static_cast<float>(other_count));
    luck.Add(before, -1);
    if (other_count == 0) luck.Add(rest, 1);
    return luck;
  }

  // The mover's move, and what the pupil makes of it.
  Choice Choose(const Position& position) {
    const Player& player = lineup_.players[position.mover];
    if (player.script) return ChooseAs(*player.script, position);
    const Choice choice = hatt::ChooseAs(player.temper, {*player.weights, path_}, setup_, position,
                                         LegalMoves(setup_, position), random_);
    return Has(lineup_.pupils, position.mover) ? choice : AsPupilSees(position, choice.move);
  }

  Choice ChooseAs(const Script& script, const Position& position) {
    return AsPupilSees(
        position, hatt::ChooseAs(script, setup_, position, LegalMoves(setup_, position), random_));
  }

  Choice AsPupilSees(Position position, const Move& move) const {
    MakeMove(setup_, position, move);
    return {move, pupil_.Evaluate(setup_, position, lineup_.patience)};
  }

  const Setup& setup_;
  const Lineup& lineup_;
  const CpuPath& path_;
  Random& random_;
  const Evaluator pupil_;
  std::vector<Turn> turns_;
};

}  // namespace

std::vector<Lesson> Practise(const Setup& setup, const Position& start, const Lineup& lineup,
                             const CpuPath& path, float lambda, Random& random) {
  PracticeGame game(setup, lineup, path, random);
  game.Play(start);
  return game.Label(lambda);
}

}  // namespace brett::hatt
