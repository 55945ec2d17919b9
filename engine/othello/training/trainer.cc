#include "engine/othello/training/trainer.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_format.h"
#include "base/files.h"
#include "base/status.h"
#include "engine/othello/training/analyst.h"
#include "engine/othello/training/calibration.h"
#include "engine/othello/training/learner.h"
#include "engine/support/random.h"

namespace brett::othello {
namespace {

constexpr absl::string_view kStateName = "othello-learner";
constexpr int kStateVersion = 3;

// Games are read in blocks from all over the corpora, and this many blocks are shuffled together.
// So the samples take about 130 MB however many games there are.
constexpr int kGamesPerBlock = 1000;
constexpr size_t kBlocksPerShuffle = 128;
constexpr size_t kSamplesPerPace = 4096;
// The last games of each block are held out.
constexpr size_t kHeldOutEvery = 50;
// Weights without their learner's state count as having learned from this many games. With none,
// the first steps would be those of a new network, and wipe out much of what they know.
constexpr float kRecalledGames = 1'000'000;

struct Block {
  const std::string* path;
  int64_t first_game;

  absl::StatusOr<std::vector<CorpusGame>> Read(bool held_out) const {
    BRETT_ASSIGN_OR_RETURN(std::vector<CorpusGame> games,
                           ReadCorpus(*path, first_game, kGamesPerBlock));
    const auto split = games.end() - static_cast<ptrdiff_t>(games.size() / kHeldOutEvery);
    return held_out ? std::vector(split, games.end()) : std::vector(games.begin(), split);
  }
};

// The latest first.
absl::StatusOr<std::vector<CorpusGame>> SomeGames(const std::vector<Block>& blocks, bool held_out) {
  constexpr size_t kEnough = 20'000;
  std::vector<CorpusGame> all;
  for (auto block = blocks.rbegin(); block != blocks.rend() && all.size() < kEnough; ++block) {
    BRETT_ASSIGN_OR_RETURN(const std::vector<CorpusGame> games, block->Read(held_out));
    all.insert(all.end(), games.begin(), games.end());
  }
  return all;
}

std::vector<Sample> SamplesOf(std::span<const CorpusGame> games, double lambda) {
  std::vector<Sample> samples;
  for (const CorpusGame& game : games) AddSamples(game, lambda, samples);
  return samples;
}

// Returns the error in discs, as a root mean square.
absl::StatusOr<double> RunEpoch(Learner& learner, std::vector<Block> blocks, int epoch,
                                const TrainingOptions& options) {
  Random random(options.seed, epoch);
  random.Shuffle(std::span(blocks));
  std::vector<Sample> samples;
  double squared_errors = 0;
  double sample_count = 0;
  for (size_t first = 0; first < blocks.size(); first += kBlocksPerShuffle) {
    const size_t count = std::min(kBlocksPerShuffle, blocks.size() - first);
    samples.clear();
    for (const Block& block : std::span(blocks).subspan(first, count)) {
      BRETT_ASSIGN_OR_RETURN(const std::vector<CorpusGame> games, block.Read(/*held_out=*/false));
      for (const CorpusGame& game : games) AddSamples(game, options.lambda, samples);
    }
    random.Shuffle(std::span(samples));
    for (size_t done = 0; done < samples.size(); done += kSamplesPerPace) {
      const double part = static_cast<double>(first * samples.size() + count * done) /
                          static_cast<double>(blocks.size() * samples.size());
      const double pace = options.pace * (1 - (epoch + part) / options.epoch_count);
      squared_errors += learner.Learn(
          std::span(samples).subspan(done, std::min(kSamplesPerPace, samples.size() - done)),
          static_cast<float>(pace));
    }
    sample_count += static_cast<double>(samples.size());
  }
  return std::sqrt(squared_errors / sample_count);
}

double ErrorOn(std::span<const Sample> samples, Analyst& analyst) {
  double squared_errors = 0;
  for (const Sample& sample : samples) {
    squared_errors += std::pow(analyst.Evaluate(sample.board()) - sample.score, 2);
  }
  return std::sqrt(squared_errors / std::max(1.0, static_cast<double>(samples.size()))) / kDisc;
}

absl::Status Restore(const std::string& path, std::span<char> state) {
  return ReadWeightsFile(
             path,
             [&](const WeightsFile& file) -> absl::StatusOr<size_t> {
               BRETT_RETURN_IF_ERROR(file.Expect(kStateName, kStateVersion, state.size()));
               return file.payload.copy(state.data(), state.size());
             })
      .status();
}

}  // namespace

absl::Status Train(const TrainingOptions& options, std::ostream& out) {
  BRETT_ASSIGN_OR_RETURN(const Simd simd, ChooseSimd());
  const bool is_new = options.weights_file.empty() || options.weights_file == "none";
  BRETT_ASSIGN_OR_RETURN(const auto weights,
                         LoadOthelloWeights(is_new ? "none" : options.weights_file));
  std::vector<Block> blocks;
  int64_t game_count = 0;
  for (const std::string& path : options.corpus_files) {
    BRETT_ASSIGN_OR_RETURN(const int64_t count, CountGames(path));
    for (int64_t first = 0; first < count; first += kGamesPerBlock)
      blocks.push_back({&path, first});
    game_count += count;
  }
  if (game_count == 0) return Invalid("the corpus holds no games");
  BRETT_ASSIGN_OR_RETURN(const std::vector<CorpusGame> held_out,
                         SomeGames(blocks, /*held_out=*/true));
  const std::vector<Sample> held_out_samples = SamplesOf(held_out, options.lambda);
  const CpuPath& path = PathFor(simd);
  Analyst analyst(path, *weights, 0);
  out << absl::StrFormat("%d games\nepoch  error  held out\nstart %16.3f\n", game_count,
                         ErrorOn(held_out_samples, analyst));

  const std::unique_ptr<Learner> learner =
      NewLearner(simd, is_new ? nullptr : weights.get(), options.seed);
  const std::span<char> state = learner->State();
  if (!options.old_state_file.empty()) {
    BRETT_RETURN_IF_ERROR(Restore(options.old_state_file, state));
  } else if (!is_new) {
    BRETT_ASSIGN_OR_RETURN(const std::vector<CorpusGame> games,
                           SomeGames(blocks, /*held_out=*/false));
    learner->Recall(SamplesOf(games, options.lambda),
                    kRecalledGames / static_cast<float>(games.size()));
  }
  for (int epoch = 0; epoch < options.epoch_count; ++epoch) {
    BRETT_ASSIGN_OR_RETURN(const double error, RunEpoch(*learner, blocks, epoch, options));
    learner->Export(*weights);
    out << absl::StrFormat("%5d %6.3f %9.3f\n", epoch + 1, error,
                           ErrorOn(held_out_samples, analyst))
        << std::flush;
  }
  if (is_new || options.calibration_positions > 0) {
    Calibrate(path, *weights, held_out, options.calibration_positions, options.thread_count);
  }
  if (!options.new_state_file.empty()) {
    BRETT_RETURN_IF_ERROR(
        WriteFile(options.new_state_file,
                  PackWeights(kStateName, kStateVersion, {state.data(), state.size()})));
  }
  return WriteFile(options.out, Pack(*weights));
}

}  // namespace brett::othello
