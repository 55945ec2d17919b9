#include "engine/hatt/training/trainer.h"

#include <cmath>
#include <filesystem>
#include <numeric>

#include "absl/strings/str_format.h"
#include "engine/hatt/training/practice.h"
#include "engine/hatt/training/starts.h"
#include "engine/hatt/training/two_hats_each.h"
#include "engine/support/parallel.h"

namespace brett::hatt {
namespace {

constexpr int kGamesPerRound = 100;
constexpr size_t kLessonsPerStep = 256;
// The weights that play follow those that learn by this part of the way in each round, which
// smooths out the noise of single steps.
constexpr float kFollowing = 0.2F;
constexpr int kSolvedLessonsPerGame = 8;
// After each season, an exploiter plays one game for this many of the season's.
constexpr int kGamesPerExploiterGame = 12;

Weights RandomWeights(const TrainingOptions& options) {
  Random random(options.seed);
  const auto scatter = [&](Layer<float> layer, double spread) {
    for (float& weight : std::span(layer.Row(0), layer.Row(layer.input_count))) {
      weight = static_cast<float>(spread * (2 * random.Fraction() - 1));
    }
  };
  Weights weights(options.first_width, options.second_width);
  for (Network& network : weights.networks) {
    scatter(network.layers().first, 0.06);
    scatter(network.layers().second, 0.15);
    scatter(network.layers().last, 0.15);
    std::fill_n(network.layers().second.biases, options.second_width, 0.2F);
  }
  return weights;
}

// One network's games against one league, and what it learns from them.
class Course {
 public:
  Course(const TrainingOptions& options, Simd simd, Weights& pupil, const League& league,
         const TwoHatsEach* solved)
      : options_(options), path_(PathFor(simd)), pupil_(pupil), league_(league), solved_(solved) {
    pupil.has_values = true;
    for (Network& network : learning_.networks) optimisers_.push_back(NewOptimiser(simd, network));
  }

  // `from` and `to` are the parts of the whole run that are done before and after it.
  void Run(int game_count, double from, double to, Random random) {
    for (int done = 0; done < game_count; done += kGamesPerRound) {
      const double progress = std::lerp(from, to, static_cast<double>(done) / game_count);
      const double rate =
          options_.first_rate * std::pow(options_.last_rate / options_.first_rate, progress);
      Study(Play(std::min(kGamesPerRound, game_count - done), random.Next()),
            static_cast<float>(rate), random.Next());
    }
  }

  int64_t lesson_count() const { return lesson_count_; }
  double Error() const {
    return std::sqrt(std::reduce(squared_errors_.begin(), squared_errors_.end()) /
                     static_cast<double>(lesson_count_));
  }

 private:
  struct Game {
    Setup setup;
    std::vector<Lesson> lessons;
  };

  std::vector<Game> Play(int game_count, uint64_t seed) const {
    std::vector<Game> games(game_count);
    ForEachOnThreads(games.size(), options_.thread_count, [&](size_t number) {
      Random random(seed, number);
      auto& [setup, lessons] = games[number];
      setup = options_.duels_only || !options_.victim_file.empty() ? Setup{.colours = 0b0101}
                                                                   : RandomSetup(random);
      const Lineup lineup = league_.Draw(pupil_, setup, random);
      lessons = Practise(setup, RandomStart(setup, random), lineup, path_,
                         static_cast<float>(options_.lambda), random);
      for (int i = 0; i < kSolvedLessonsPerGame && solved_ != nullptr; ++i) {
        const Position position = solved_->Draw(TwoHatsEach::Part::kTraining, random);
        lessons.push_back({.setup = &solved_->setup(),
                           .position = position,
                           .patience = kMostPatience,
                           .target = {.chances = solved_->ChancesIn(position)},
                           .has_chances = true});
      }
    });
    return games;
  }

  void Study(const std::vector<Game>& games, float rate, uint64_t seed) {
    std::array<std::vector<const Lesson*>, kNetworkCount> by_network;
    for (const Game& game : games) {
      for (const Lesson& lesson : game.lessons) {
        const int seat_count = SeatingOf(*lesson.setup, lesson.position).count;
        const int network = NetworkFor(*lesson.setup, seat_count, lesson.patience);
        if (network == kDuelNetwork || !options_.duels_only) by_network[network].push_back(&lesson);
      }
      lesson_count_ += std::ssize(game.lessons);
    }
    ForEachOnThreads(kNetworkCount, options_.thread_count, [&](size_t network) {
      std::span<const Lesson*> rest = by_network[network];
      Random(seed, network).Shuffle(rest);  // The positions of one game are much alike.
      while (!rest.empty()) {
        const size_t count = rest.size() < 2 * kLessonsPerStep ? rest.size() : kLessonsPerStep;
        squared_errors_[network] += optimisers_[network]->Learn(rest.first(count), rate);
        rest = rest.subspan(count);
      }
      const std::span<float> playing = pupil_.networks[network].parameters();
      const std::span<float> learning = learning_.networks[network].parameters();
      for (size_t i = 0; i < playing.size(); ++i)
        playing[i] += kFollowing * (learning[i] - playing[i]);
    });
  }

  const TrainingOptions& options_;
  const CpuPath& path_;
  Weights& pupil_;
  Weights learning_ = pupil_;
  const League& league_;
  const TwoHatsEach* const solved_;
  std::vector<std::unique_ptr<Optimiser>> optimisers_;
  int64_t lesson_count_ = 0;
  std::array<double, kNetworkCount> squared_errors_{};
};

class Trainer {
 public:
  Trainer(const TrainingOptions& options, Simd simd, Weights champion, const Weights* victim,
          const TwoHatsEach* solved)
      : options_(options),
        simd_(simd),
        champion_(std::move(champion)),
        league_(victim),
        solved_(solved) {
    if (!options.weights_file.empty()) league_.Admit(champion_);
  }

  absl::Status Run(std::ostream& out) {
    for (int season = 1; season <= season_count_; ++season) {
      BRETT_RETURN_IF_ERROR(TrainUnlessKept("season", season, champion_, league_, 1, out));
      BRETT_RETURN_IF_ERROR(WriteFile(options_.out, champion_.Pack()));
      if (season == season_count_ || !options_.victim_file.empty()) continue;
      Weights exploiter = champion_;
      BRETT_RETURN_IF_ERROR(TrainUnlessKept("exploiter", season, exploiter, League(&champion_),
                                            kGamesPerExploiterGame, out));
      league_.Admit(champion_);
      league_.Admit(std::move(exploiter));
    }
    return absl::OkStatus();
  }

 private:
  // Trains `pupil` on a season's games divided by `divisor`, unless the work folder has the result.
  absl::Status TrainUnlessKept(absl::string_view role, int season, Weights& pupil,
                               const League& league, int divisor, std::ostream& out) const {
    const bool is_kept = !options_.work_folder.empty();
    const std::string path = absl::StrCat(options_.work_folder, "/", role, "-", season, ".weights");
    if (std::error_code error; is_kept && std::filesystem::exists(path, error)) {
      BRETT_ASSIGN_OR_RETURN(pupil, Weights::Read(path));
      return absl::OkStatus();
    }
    const int game_count = std::max(1, options_.game_count / season_count_ / divisor);
    Course course(options_, simd_, pupil, league, solved_);
    course.Run(game_count, (season - 1.0) / season_count_, 1.0 * season / season_count_,
               Random(options_.seed, season * 100 + divisor));
    out << absl::StrFormat("%s %d of %d: %d games, %d positions, error %.4f\n", role, season,
                           season_count_, game_count, course.lesson_count(), course.Error())
        << std::flush;
    return is_kept ? WriteFile(path, pupil.Pack()) : absl::OkStatus();
  }

  const TrainingOptions& options_;
  const int season_count_ = std::min(options_.season_count, options_.game_count);
  const Simd simd_;
  Weights champion_;
  League league_;
  const TwoHatsEach* const solved_;
};

}  // namespace

absl::Status Train(const TrainingOptions& options, std::ostream& out) {
  BRETT_ASSIGN_OR_RETURN(const Simd simd, ChooseSimd());
  if (!IsAllowedWidth(options.first_width) || !IsAllowedWidth(options.second_width)) {
    return Invalid("a layer's width is a multiple of ", kWidthStep, ", up to ", kMaxWidth);
  }
  if (!options.work_folder.empty()) BRETT_RETURN_IF_ERROR(MakeFolder(options.work_folder));
  std::optional<Weights> victim;
  if (!options.victim_file.empty()) {
    BRETT_ASSIGN_OR_RETURN(victim, Weights::Read(options.victim_file));
  }
  BRETT_ASSIGN_OR_RETURN(Weights start, options.weights_file.empty()
                                            ? RandomWeights(options)
                                            : Weights::Read(options.weights_file));
  std::optional<TwoHatsEach> solved;
  if (!options.table_file.empty()) {
    BRETT_ASSIGN_OR_RETURN(solved, TwoHatsEach::ReadOrSolve(options.table_file, out));
  }
  return Trainer(options, simd, std::move(start), victim ? &*victim : nullptr,
                 solved ? &*solved : nullptr)
      .Run(out);
}

}  // namespace brett::hatt
