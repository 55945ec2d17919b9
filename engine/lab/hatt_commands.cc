#include <iostream>

#include "absl/strings/str_format.h"
#include "base/status.h"
#include "engine/core/registry.h"
#include "engine/hatt/training/ending_solver.h"
#include "engine/hatt/training/trainer.h"
#include "engine/hatt/training/yardstick.h"
#include "engine/lab/commands.h"

namespace brett::lab {
namespace {

void AddTrainHatt(CommandLine& line) {
  const auto options = std::make_shared<hatt::TrainingOptions>();
  CLI::App& command = line.Add("train-hatt", "Train Hatt over Hatt's network by play",
                               [options] { return hatt::Train(*options, std::cout); });
  command.add_option("--out", options->out, "Weights file to write")->required();
  command.add_option("--weights", options->weights_file, "Weights to go on from");
  command.add_option("--work", options->work_folder, "Keeps each season, so that a run can resume");
  command.add_option("--exploit", options->victim_file, "Train only to beat these weights");
  command.add_flag("--duels", options->duels_only, "Train only for the printed game for two");
  command.add_option("--table", options->table_file, "Two hats each, solved; made if absent");
  command.add_option("--games", options->game_count, "Games to play")->check(CLI::PositiveNumber);
  command.add_option("--seasons", options->season_count, "Parts into which the games are split")
      ->check(CLI::Range(1, 1000));
  command.add_option("--width", options->first_width, "Of a new network's first layer");
  command.add_option("--second-width", options->second_width, "Of its second layer");
  command
      .add_option("--lambda", options->lambda, "0: label by the next position; 1: by the result")
      ->check(CLI::Range(0.0, 1.0));
  command.add_option("--first-rate", options->first_rate, "Learning rate at the start")
      ->check(CLI::PositiveNumber);
  command.add_option("--last-rate", options->last_rate, "Learning rate at the end")
      ->check(CLI::PositiveNumber);
  command.add_option("--seed", options->seed, "Use another for every run");
  AddThreads(command, options->thread_count);
}

void AddHattEndings(CommandLine& line) {
  const auto out = std::make_shared<std::string>();
  const auto thread_count = std::make_shared<int>();
  CLI::App& command = line.Add("hatt-endings", "Solve Hatt over Hatt's small endings",
                               [=] { return hatt::WriteEndings(*out, *thread_count, std::cout); });
  command.add_option("--out", *out, "File to write")->required();
  AddThreads(command, *thread_count);
}

struct YardstickOptions {
  std::string table_file;
  std::vector<std::string> weights_files;
  Limits limits = {.depth = 2};
  int position_count = 100'000;
};

absl::Status Yardstick(const YardstickOptions& options) {
  BRETT_ASSIGN_OR_RETURN(const auto registry, Registry::Create(options.weights_files));
  BRETT_RETURN_IF_ERROR(CheckLevel((*registry->Find("hatt"))->Info(), options.limits.level));
  BRETT_ASSIGN_OR_RETURN(const auto rules,
                         registry->NewRules("hatt", {{"players", "2"}, {"hats", "2"}}));
  BRETT_ASSIGN_OR_RETURN(const auto solved,
                         hatt::TwoHatsEach::ReadOrSolve(options.table_file, std::cerr));
  const auto [loss, margin, best] = hatt::HoldAgainst(
      solved, *rules->NewSearcher(4 << 20), options.limits, options.position_count, Random(1));
  std::cout << absl::StrFormat(
      "%d held-out positions: %.3f%% +- %.3f of a win lost a move; %.1f%% best moves\n",
      options.position_count, 100 * loss, 100 * margin, 100 * best);
  return absl::OkStatus();
}

void AddHattYardstick(CommandLine& line) {
  const auto options = std::make_shared<YardstickOptions>();
  CLI::App& command =
      line.Add("hatt-yardstick", "Hold moves with two hats each against perfect play",
               [options] { return Yardstick(*options); });
  command.add_option("--table", options->table_file, "The solved game; made if absent")->required();
  command.add_option("--weights", options->weights_files,
                     "Weights to use instead of the built-in ones");
  command.add_option("--depth", *options->limits.depth, "The player's depth")
      ->check(CLI::Range(1, 12));
  command.add_option("--level", options->limits.level, "The player's level");
  command.add_option("--positions", options->position_count, "How many to try")
      ->check(CLI::PositiveNumber);
}

}  // namespace

void AddHattCommands(CommandLine& line) {
  for (const auto add : {AddTrainHatt, AddHattEndings, AddHattYardstick}) add(line);
}

}  // namespace brett::lab
