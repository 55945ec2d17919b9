#include "engine/lab/othello/trainer.h"

#include <algorithm>
#include <cmath>
#include <iostream>
#include <numeric>

#include "absl/strings/str_format.h"
#include "base/files.h"
#include "base/status.h"
#include "engine/core/weights_file.h"
#include "engine/lab/othello/corpus.h"
#include "engine/othello/eval/evaluate.h"

namespace brett::lab {
namespace {

using othello::Board;
using othello::kWeightsPerPhase;
using othello::Weights;

constexpr int kHeldOutEvery = 50;
// A phase also learns from this many plies on either side, which smooths its edges.
constexpr int kOverlap = 2;

struct LabelledBoard {
  Board board;
  float value;
};

// Indexed by the number of empty squares.
using BoardsByEmpties = std::array<std::vector<LabelledBoard>, othello::kSquareCount + 1>;

void AddGame(const CorpusGame& game, float lambda, BoardsByEmpties& labelled) {
  const std::vector<Board> boards = BoardsOf(game);
  float value = 0;
  for (int ply = game.move_count - 1; ply >= 0; --ply) {
    const CorpusGame::Move& move = game.moves[ply];
    const auto margin = static_cast<float>(move.margin);
    if (move.is_random != 0 || ply == game.move_count - 1) {
      value = margin;  // What follows a random move says nothing about the position before it.
    } else {
      const bool moves_again = (boards[ply + 1].mover & othello::Bit(move.square)) != 0;
      value = std::lerp(margin, moves_again ? value : -value, lambda);
    }
    labelled[othello::Count(boards[ply].Empties())].push_back({boards[ply], value});
  }
}

// The weight at the same place in `shape`'s table after a symmetry that maps the shape to itself.
int ReflectedIndex(int shape, int symmetry, int index) {
  int image = 0;
  for (int from = 0; from < othello::ShapeSize(shape); ++from, index /= 3) {
    const othello::Square square = othello::Reflect(othello::ShapeSquare(shape, from), symmetry);
    int to = 0;
    while (othello::ShapeSquare(shape, to) != square) ++to;
    image += index % 3 * othello::PowerOfThree(to);
  }
  return image;
}

// For each weight, the one that it must equal so that mirrored boards score alike.
std::vector<int32_t> Representatives() {
  std::vector<int32_t> representatives(kWeightsPerPhase);
  std::iota(representatives.begin(), representatives.end(), 0);
  for (int shape = 0; shape < std::ssize(othello::kShapes); ++shape) {
    const int start = othello::TableStart(shape);
    for (int symmetry = 1; symmetry < othello::kSymmetryCount; ++symmetry) {
      if (othello::ShapeSquares(shape, symmetry) != othello::ShapeSquares(shape, 0)) continue;
      for (int index = 0; start + index < othello::TableStart(shape + 1); ++index) {
        int32_t& least = representatives[start + index];
        least = std::min(least, start + ReflectedIndex(shape, symmetry, index));
      }
    }
  }
  return representatives;
}

// The regression's weights are one phase's tables followed by the tempo for each ply.
int32_t TempoTerm(int empties) { return kWeightsPerPhase + empties; }

std::vector<Sample> SamplesFor(int phase, int overlap, const BoardsByEmpties& labelled,
                               const std::vector<int32_t>& representatives) {
  std::vector<Sample> samples;
  for (int empties = 1; empties <= othello::kSquareCount; ++empties) {
    if (phase < Weights::PhaseOf(empties - overlap) ||
        phase > Weights::PhaseOf(empties + overlap)) {
      continue;
    }
    for (const LabelledBoard& position : labelled[empties]) {
      const othello::Features features = othello::portable::FeaturesOf(position.board);
      Sample& sample = samples.emplace_back();
      for (int i = 0; i < othello::kPatternCount; ++i) {
        sample.terms[i] = representatives[othello::kPatterns[i].table_centre + features.codes[i]];
      }
      sample.terms.back() = TempoTerm(empties);
      sample.value = position.value;
    }
  }
  return samples;
}

int16_t Quantise(float discs) {
  return static_cast<int16_t>(
      std::lround(std::clamp(discs, -64.0F, 64.0F) * Weights::kUnitsPerDisc));
}

}  // namespace

absl::Status Train(const TrainingOptions& options) {
  BoardsByEmpties training;
  BoardsByEmpties held_out;
  int64_t game_count = 0;
  for (const std::string& path : options.corpus_files) {
    BRETT_ASSIGN_OR_RETURN(const std::vector<CorpusGame> games, ReadCorpus(path));
    for (const CorpusGame& game : games) {
      AddGame(game, static_cast<float>(options.lambda),
              ++game_count % kHeldOutEvery == 0 ? held_out : training);
    }
  }
  if (game_count == 0) return absl::InvalidArgumentError("the corpus holds no games");
  std::cout << game_count << " games\nphase  positions  error  held out\n";

  const std::vector<int32_t> representatives = Representatives();
  const auto weights = std::make_unique<Weights>();
  // From the end of the game backwards. Each phase is the next one's prior, so a rare pattern keeps
  // the value that it had where it was last seen.
  std::vector<float> fitted(TempoTerm(othello::kSquareCount) + 1);
  for (int phase = 0; phase < Weights::kPhaseCount; ++phase) {
    const std::vector<Sample> samples = SamplesFor(phase, kOverlap, training, representatives);
    fitted = Regress(samples, fitted, options.regression);
    for (int i = 0; i < kWeightsPerPhase; ++i) {
      weights->tables[phase][i] = Quantise(fitted[representatives[i]]);
    }
    for (int empties = 0; empties <= othello::kSquareCount; ++empties) {
      if (Weights::PhaseOf(empties) != phase) continue;
      weights->tempo[empties] = Quantise(fitted[TempoTerm(empties)]);
    }
    std::cout << absl::StrFormat(
                     "%5d %10d %6.3f %9.3f\n", phase, samples.size(),
                     RootMeanSquareError(samples, fitted),
                     RootMeanSquareError(SamplesFor(phase, 0, held_out, representatives), fitted))
              << std::flush;
  }
  return WriteFile(options.out, PackWeights(*weights));
}

}  // namespace brett::lab
