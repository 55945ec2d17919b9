#include "engine/lab/hatt/trainer.h"

#include <cmath>
#include <iostream>

#include "absl/strings/str_format.h"
#include "base/files.h"
#include "base/status.h"
#include "engine/core/weights_file.h"
#include "engine/lab/hatt/optimiser.h"
#include "engine/lab/hatt/practice.h"
#include "engine/lab/parallel.h"

namespace brett::lab {
namespace {

constexpr int kGamesPerRound = 100;  // For each thread.
constexpr int kRoundsPerReport = 25;
constexpr int kLessonsPerStep = 512;

// One thread's copy of the network. The copies are averaged after every round.
struct Pupil {
  std::unique_ptr<hatt::Network> network;
  Optimiser optimiser;
  double squared_error = 0;
  int64_t lesson_count = 0;

  void Study(const PracticeGame& game, const PracticeGame::Lesson& lesson) {
    const hatt::Seating seating = SeatingOf(game.setup, lesson.position);
    std::array<float, hatt::kColourCount> by_seat{};
    for (int seat = 0; seat < seating.side_count; ++seat) {
      by_seat[seat] = hatt::ShareOf(lesson.target, game.setup.SideOf(seating.colours[seat]));
    }
    squared_error +=
        optimiser.Learn(*network, FeaturesOf(game.setup, lesson.position, seating, game.hero),
                        seating.side_count, by_seat);
    ++lesson_count;
  }

  void PlayRound(hatt::ForwardPass forward, float lambda, float rate, Random random) {
    std::vector<PracticeGame> games;
    std::vector<std::pair<int, int>> order;
    for (int game = 0; game < kGamesPerRound; ++game) {
      games.push_back(Practise({*network, forward}, lambda, random));
      for (int i = 0; i < std::ssize(games.back().lessons); ++i) order.emplace_back(game, i);
    }
    // Shuffled, since the positions of one game are much alike.
    for (int left = static_cast<int>(order.size()); left > 0; --left) {
      std::swap(order[random.Below(left)], order[left - 1]);
      const auto [game, lesson] = order[left - 1];
      Study(games[game], games[game].lessons[lesson]);
      if (lesson_count % kLessonsPerStep == 0) optimiser.Step(*network, rate);
    }
  }
};

void Average(std::vector<Pupil>& pupils, hatt::Network& mean) {
  const std::span<float> sums = ParametersOf(mean);
  std::ranges::fill(sums, 0);
  for (const Pupil& pupil : pupils) {
    const std::span<float> weights = ParametersOf(*pupil.network);
    for (size_t i = 0; i < sums.size(); ++i)
      sums[i] += weights[i] / static_cast<float>(pupils.size());
  }
  for (const Pupil& pupil : pupils) *pupil.network = mean;
}

}  // namespace

absl::Status TrainHatt(const HattTrainingOptions& options) {
  BRETT_ASSIGN_OR_RETURN(const Simd simd, ChooseSimd());
  const hatt::ForwardPass forward = hatt::ForwardPassFor(simd);
  std::unique_ptr<hatt::Network> network = RandomNetwork(Random(options.seed));
  if (!options.weights_file.empty()) {
    BRETT_ASSIGN_OR_RETURN(network, ReadWeights<hatt::Network>(options.weights_file));
  }
  std::vector<Pupil> pupils;
  pupils.reserve(options.thread_count);
  for (int i = 0; i < options.thread_count; ++i) {
    pupils.push_back({std::make_unique<hatt::Network>(*network), Optimiser(forward)});
  }

  const int games_per_round = kGamesPerRound * options.thread_count;
  const int round_count = (options.game_count - 1) / games_per_round + 1;
  for (int round = 1; round <= round_count; ++round) {
    const double rate = options.first_rate *
                        std::pow(options.last_rate / options.first_rate, 1.0 * round / round_count);
    RunOnThreads(options.thread_count, [&](int thread) {
      pupils[thread].PlayRound(forward, static_cast<float>(options.lambda),
                               static_cast<float>(rate),
                               Random(options.seed, round * options.thread_count + thread));
    });
    Average(pupils, *network);
    if (round % kRoundsPerReport != 0 && round != round_count) continue;
    BRETT_RETURN_IF_ERROR(WriteFile(options.out, PackWeights(*network)));
    const auto lesson_count = static_cast<double>(std::exchange(pupils[0].lesson_count, 0));
    std::cout << absl::StrFormat(
                     "%d games, error %.4f\n", round * games_per_round,
                     std::sqrt(std::exchange(pupils[0].squared_error, 0) / lesson_count))
              << std::flush;
  }
  return absl::OkStatus();
}

}  // namespace brett::lab
