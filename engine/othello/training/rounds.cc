#include "engine/othello/training/rounds.h"

#include <filesystem>

#include "absl/strings/str_format.h"
#include "engine/othello/training/analyst.h"
#include "engine/othello/training/gate.h"

namespace brett::othello {
namespace {

class Round {
 public:
  Round(const RoundsOptions& options, int number) : options_(options), number_(number) {}

  absl::Status Run(std::ostream& out) const {
    std::error_code ignored;
    if (!std::filesystem::exists(File(number_, "weights"), ignored)) {
      out << "round " << number_ << " of " << options_.round_count << std::endl;
      BRETT_RETURN_IF_ERROR(Play());
      BRETT_RETURN_IF_ERROR(Learn(out));
      BRETT_RETURN_IF_ERROR(KeepTheBetter(out));
    }
    std::filesystem::remove(File(number_ - 1, "state"), ignored);
    std::filesystem::remove(File(number_, "challenger"), ignored);
    return absl::OkStatus();
  }

 private:
  std::string File(int round, absl::string_view kind) const {
    return absl::StrCat(options_.work_folder, "/", round, ".", kind);
  }
  std::string Holder() const {
    return number_ == 1 ? options_.weights_file : File(number_ - 1, "weights");
  }
  uint64_t Seed() const { return Random(options_.seed, number_).Next(); }

  absl::Status Play() const {
    SelfPlayOptions games = options_.games;
    games.out = File(number_, "corpus");
    games.weights_file = Holder();
    games.seed = Seed();
    games.thread_count = options_.thread_count;
    // With no weights every move looks alike, so nothing can be pruned, and depth buys nothing.
    if (games.weights_file == "none") games.depth = 1;
    return SelfPlay(games);
  }

  // The learner goes on from where it was, also if its weights lost the last gate.
  absl::Status Learn(std::ostream& out) const {
    TrainingOptions training = options_.training;
    for (int round = std::max(1, number_ - options_.window + 1); round <= number_; ++round)
      training.corpus_files.push_back(File(round, "corpus"));
    training.out = File(number_, "challenger");
    training.weights_file = Holder();
    // With no weights the searches' scores are all zero, so only the results can teach.
    if (training.weights_file == "none") training.lambda = 1;
    if (number_ > 1) training.old_state_file = File(number_ - 1, "state");
    training.new_state_file = File(number_, "state");
    training.seed = Seed();
    training.thread_count = options_.thread_count;
    return Train(training, out);
  }

  absl::Status KeepTheBetter(std::ostream& out) const {
    BRETT_ASSIGN_OR_RETURN(const Simd simd, ChooseSimd());
    BRETT_ASSIGN_OR_RETURN(const auto holder, LoadOthelloWeights(Holder()));
    BRETT_ASSIGN_OR_RETURN(const auto challenger, LoadOthelloWeights(File(number_, "challenger")));
    const auto [share, margin] =
        PlayGate(PathFor(simd), *challenger, *holder, options_.gate_game_count / 2, ~Seed(),
                 options_.thread_count);
    const bool is_better = share > 0.5;
    out << absl::StrFormat("the new weights score %.1f%% +- %.1f, and are %s\n", 100 * share,
                           100 * margin, is_better ? "kept" : "set aside")
        << std::flush;
    return WriteFile(File(number_, "weights"), Pack(is_better ? *challenger : *holder));
  }

  const RoundsOptions& options_;
  const int number_;
};

}  // namespace

absl::Status TrainInRounds(const RoundsOptions& options, std::ostream& out) {
  BRETT_RETURN_IF_ERROR(MakeFolder(options.work_folder));
  for (int number = 1; number <= options.round_count; ++number) {
    BRETT_RETURN_IF_ERROR(Round(options, number).Run(out));
  }
  return absl::OkStatus();
}

}  // namespace brett::othello
