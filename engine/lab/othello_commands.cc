#include <iostream>

#include "engine/lab/commands.h"
#include "engine/othello/training/book_builder.h"
#include "engine/othello/training/rounds.h"

namespace brett::lab {
namespace {

using othello::BookOptions;
using othello::SelfPlayOptions;
using othello::TrainingOptions;

void AddSearchOptions(CLI::App& command, SelfPlayOptions& options) {
  command.add_option("--depth", options.depth, "Depth of each search")->check(CLI::Range(1, 60));
  command.add_option("--solve", options.solved_empties, "Solve exactly from this many empties")
      ->check(CLI::Range(1, 30));
}

void AddLearningOptions(CLI::App& command, TrainingOptions& options) {
  command.add_option("--lambda", options.lambda, "0: label by the search; 1: by the result")
      ->check(CLI::Range(0.0, 1.0));
  command.add_option("--epochs", options.epoch_count, "Passes over the games")
      ->check(CLI::Range(0, 1000));
  command.add_option("--pace", options.pace, "Learning rate; about 0.7 to go on from good weights")
      ->check(CLI::Range(0.0, 4.0));
  command
      .add_option("--calibrate", options.calibration_positions,
                  "Positions to fit the pruning margins on; 0 keeps the old ones")
      ->check(CLI::Range(0, 1'000'000));
}

void AddSelfPlay(CommandLine& line) {
  const auto options = std::make_shared<SelfPlayOptions>();
  CLI::App& command = line.Add("selfplay", "Add Othello games to a training corpus",
                               [options] { return SelfPlay(*options); });
  command.add_option("--out", options->out, "Corpus to append to")->required();
  command.add_option("--games", options->game_count, "Play until the corpus holds this many")
      ->check(CLI::PositiveNumber);
  AddSearchOptions(command, *options);
  command.add_option("--weights", options->weights_file, "Weights to play by, or none");
  command.add_option("--seed", options->seed, "Use another for every corpus");
  AddThreads(command, options->thread_count);
}

void AddTrain(CommandLine& line) {
  const auto options = std::make_shared<TrainingOptions>();
  CLI::App& command = line.Add("train", "Train Othello's network on self-play games",
                               [options] { return Train(*options, std::cout); });
  command.add_option("CORPUS", options->corpus_files, "Files from selfplay")->required();
  command.add_option("--out", options->out, "Weights file to write")->required();
  command.add_option("--weights", options->weights_file, "Weights to go on from, or built-in");
  AddLearningOptions(command, *options);
  command.add_option("--seed", options->seed, "Decides the first weights and the order of games");
  AddThreads(command, options->thread_count);
}

void AddBook(CommandLine& line) {
  const auto options = std::make_shared<BookOptions>();
  CLI::App& command =
      line.Add("book", "Grow Othello's opening book", [options] { return GrowBook(*options); });
  command.add_option("--out", options->out, "Book to go on with, or to begin")->required();
  command
      .add_option("--positions", options->position_count, "Search until the book holds this many")
      ->check(CLI::Range(1, 4'000'000));
  command.add_option("--depth", options->depth, "Depth of each search")->check(CLI::Range(1, 60));
  command.add_option("--weights", options->weights_file, "Weights to search with");
  AddThreads(command, options->thread_count);
}

void AddTrainOthello(CommandLine& line) {
  const auto options = std::make_shared<othello::RoundsOptions>();
  CLI::App& command =
      line.Add("train-othello", "Play, train, calibrate and gate, round after round",
               [options] { return TrainInRounds(*options, std::cout); });
  command
      .add_option("--work", options->work_folder,
                  "Folder for games and weights; a run resumes from it")
      ->required();
  command.add_option("--weights", options->weights_file, "Weights to start from, built-in or none");
  command.add_option("--rounds", options->round_count, "Rounds in all")->check(CLI::PositiveNumber);
  command.add_option("--games", options->games.game_count, "Games in each round")
      ->check(CLI::PositiveNumber);
  command.add_option("--window", options->window, "Rounds whose games are trained on")
      ->check(CLI::PositiveNumber);
  command.add_option("--gate-games", options->gate_game_count, "Games that test a round's weights")
      ->check(CLI::Range(2, 1'000'000));
  AddSearchOptions(command, options->games);
  AddLearningOptions(command, options->training);
  command.add_option("--seed", options->seed, "Use another for every folder");
  AddThreads(command, options->thread_count);
}

}  // namespace

void AddOthelloCommands(CommandLine& line) {
  for (const auto add : {AddTrainOthello, AddSelfPlay, AddTrain, AddBook}) add(line);
}

}  // namespace brett::lab
