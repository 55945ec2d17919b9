#include "engine/lab/othello/trainer.h"

#include <algorithm>
#include <cmath>
#include <iostream>

#include "absl/strings/str_format.h"
#include "base/files.h"
#include "base/status.h"
#include "engine/core/random.h"
#include "engine/lab/othello/analyst.h"
#include "engine/lab/othello/calibration.h"
#include "engine/lab/othello/learner.h"

namespace brett::lab {
namespace {

constexpr int kHeldOutEvery = 50;
constexpr size_t kSamplesPerPace = 4096;

struct TrainingData {
  std::vector<Sample> training;
  std::vector<Sample> held_out;
  std::vector<CorpusGame> held_out_games;  // The latest first.
  int64_t game_count = 0;
};

absl::StatusOr<TrainingData> ReadTrainingData(const TrainingOptions& options) {
  TrainingData data;
  for (const std::string& path : options.corpus_files) {
    BRETT_ASSIGN_OR_RETURN(const std::vector<CorpusGame> games, ReadCorpus(path));
    for (const CorpusGame& game : games) {
      const bool is_held_out = ++data.game_count % kHeldOutEvery == 0;
      AddSamples(game, options.lambda, is_held_out ? data.held_out : data.training);
      if (is_held_out) data.held_out_games.push_back(game);
    }
  }
  if (data.training.empty()) return absl::InvalidArgumentError("the corpus holds no games");
  std::ranges::reverse(data.held_out_games);
  return data;
}

// Returns the error in discs, as a root mean square.
double RunEpoch(Learner& learner, std::span<Sample> samples, int epoch,
                const TrainingOptions& options) {
  Random random(options.seed, epoch);
  for (size_t i = samples.size() - 1; i > 0; --i) {
    std::swap(samples[i], samples[random.Next() % (i + 1)]);
  }
  const auto count = static_cast<double>(samples.size());
  double squared_errors = 0;
  for (size_t done = 0; done < samples.size(); done += kSamplesPerPace) {
    const double progress = (epoch + static_cast<double>(done) / count) / options.epoch_count;
    squared_errors +=
        learner.Learn(samples.subspan(done, std::min(kSamplesPerPace, samples.size() - done)),
                      static_cast<float>(options.pace * (1 - progress)));
  }
  return std::sqrt(squared_errors / count);
}

double ErrorOn(std::span<const Sample> samples, Analyst& analyst) {
  double squared_errors = 0;
  for (const Sample& sample : samples) {
    squared_errors += std::pow(analyst.Guess(sample.board()) - sample.score, 2);
  }
  return std::sqrt(squared_errors / std::max(1.0, static_cast<double>(samples.size()))) /
         othello::kDisc;
}

}  // namespace

absl::Status Train(const TrainingOptions& options) {
  BRETT_ASSIGN_OR_RETURN(const Simd simd, ChooseSimd());
  const bool is_new = options.weights_file.empty() || options.weights_file == "none";
  BRETT_ASSIGN_OR_RETURN(const auto weights,
                         LoadOthelloWeights(is_new ? "none" : options.weights_file));
  BRETT_ASSIGN_OR_RETURN(TrainingData data, ReadTrainingData(options));
  const othello::CpuPath& path = othello::PathFor(simd);
  Analyst analyst(path, *weights, 0);
  std::cout << absl::StrFormat("%d games, %d positions\nepoch  error  held out\nstart %16.3f\n",
                               data.game_count, data.training.size(),
                               ErrorOn(data.held_out, analyst));

  const std::unique_ptr<Learner> learner =
      NewLearner(simd, is_new ? nullptr : weights.get(), options.seed);
  for (int epoch = 0; epoch < options.epoch_count; ++epoch) {
    const double error = RunEpoch(*learner, data.training, epoch, options);
    learner->Export(*weights);
    std::cout << absl::StrFormat("%5d %6.3f %9.3f\n", epoch + 1, error,
                                 ErrorOn(data.held_out, analyst))
              << std::flush;
  }
  if (is_new || options.calibration_positions > 0) {
    weights->calibration = Calibrate(path, *weights, data.held_out_games,
                                     options.calibration_positions, options.thread_count);
  }
  return WriteFile(options.out, PackWeights(*weights));
}

}  // namespace brett::lab
