// brett-lab: the tools that measure and train the engine.
#include <CLI/CLI.hpp>
#include <functional>
#include <iostream>
#include <thread>

#include "base/command_line.h"
#include "base/status.h"
#include "engine/lab/bench.h"
#include "engine/lab/duel.h"
#include "engine/lab/hatt/ending_solver.h"
#include "engine/lab/hatt/trainer.h"
#include "engine/lab/othello/book_builder.h"
#include "engine/lab/othello/self_play.h"
#include "engine/lab/othello/trainer.h"
#include "engine/lab/perft.h"

namespace brett::lab {
namespace {

void AddThreads(CLI::App& command, int& thread_count) {
  thread_count = std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
  command.add_option("--threads", thread_count, "Threads to use")->check(CLI::Range(1, 1024));
}

void AddPerft(CommandLine& line) {
  const auto options = std::make_shared<PerftOptions>();
  CLI::App& command = line.Add("perft", "Count the leaves of the game tree", [options] {
    const auto registry = Registry::Create();
    return registry.ok() ? Perft(**registry, *options, std::cout) : registry.status();
  });
  command.add_option("DEPTH", options->depth, "Plies")->required()->check(CLI::Range(0, 128));
  command.add_option("--game", options->rules, "Rules as one word");
  command.add_option("--position", options->position, "Position text to start from");
}

void AddBench(CommandLine& line) {
  const auto weights_files = std::make_shared<std::vector<std::string>>();
  CLI::App& command = line.Add("bench", "Print the search's speed and signature", [weights_files] {
    const auto registry = Registry::Create(*weights_files);
    return registry.ok() ? Bench(**registry, std::cout) : registry.status();
  });
  command.add_option("--weights", *weights_files, "Weights to use instead of the built-in ones");
}

void AddSelfPlay(CommandLine& line) {
  const auto options = std::make_shared<SelfPlayOptions>();
  CLI::App& command = line.Add("selfplay", "Add Othello games to a training corpus",
                               [options] { return SelfPlay(*options); });
  command.add_option("--out", options->out, "Corpus to append to")->required();
  command.add_option("--games", options->game_count, "Play until the corpus holds this many")
      ->check(CLI::PositiveNumber);
  command.add_option("--depth", options->depth, "Depth of each search")->check(CLI::Range(1, 60));
  command.add_option("--solve", options->solved_empties, "Solve exactly from this many empties")
      ->check(CLI::Range(1, 30));
  command.add_option("--weights", options->weights_file, "Weights to play by, or none");
  command.add_option("--seed", options->seed, "Use another for every corpus");
  AddThreads(command, options->thread_count);
}

void AddTrain(CommandLine& line) {
  const auto options = std::make_shared<TrainingOptions>();
  CLI::App& command = line.Add("train", "Train Othello's network on self-play games",
                               [options] { return Train(*options); });
  command.add_option("CORPUS", options->corpus_files, "Files from selfplay")->required();
  command.add_option("--out", options->out, "Weights file to write")->required();
  command.add_option("--lambda", options->lambda, "0: label by the search; 1: by the result")
      ->check(CLI::Range(0.0, 1.0));
  command.add_option("--weights", options->weights_file, "Weights to go on from, or built-in");
  command.add_option("--epochs", options->epoch_count, "Passes over the games")
      ->check(CLI::Range(0, 1000));
  command
      .add_option("--pace", options->pace, "Learning rate; about 0.2 to go on from good weights")
      ->check(CLI::Range(0.0, 4.0));
  command
      .add_option("--calibrate", options->calibration_positions,
                  "Positions to fit the pruning margins on; 0 keeps the old ones")
      ->check(CLI::Range(0, 1'000'000));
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

void AddDuel(CommandLine& line) {
  const auto options = std::make_shared<DuelOptions>();
  const auto weights_files = std::make_shared<std::vector<std::string>>();
  CLI::App& command = line.Add("duel", "Measure one player against copies of another", [=] {
    const auto registry = Registry::Create(*weights_files);
    return registry.ok() ? Duel(**registry, *options, std::cout) : registry.status();
  });
  command.add_option("--game", options->rules, "Rules as one word");
  command.add_option("--against", options->opponent, "The others' level; else they are copies");
  command.add_option("--level", options->level, "The player's level");
  command.add_option("--depth", options->depth, "The player's depth")->check(CLI::Range(1, 128));
  command.add_option("--nodes", options->node_count, "Its nodes a move")
      ->check(CLI::PositiveNumber);
  command.add_option("--time", options->seconds, "Its seconds a move")
      ->check(CLI::Range(0.0, 3600.0));
  command.add_option("--games", options->game_count, "Games to play")
      ->check(CLI::Range(1, 1'000'000));
  command.add_option("--seed", options->seed, "Decides the dice");
  command.add_option("--weights", *weights_files, "Weights to use instead of the built-in ones");
  AddThreads(command, options->thread_count);
}

void AddTrainHatt(CommandLine& line) {
  const auto options = std::make_shared<HattTrainingOptions>();
  CLI::App& command = line.Add("train-hatt", "Train Hatt over Hatt's network by play",
                               [options] { return TrainHatt(*options); });
  command.add_option("--out", options->out, "Weights file to write")->required();
  command.add_option("--weights", options->weights_file, "Weights to go on from");
  command.add_option("--games", options->game_count, "Games to play")->check(CLI::PositiveNumber);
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
                               [=] { return WriteEndings(*out, *thread_count); });
  command.add_option("--out", *out, "File to write")->required();
  AddThreads(command, *thread_count);
}

void AddCommands(CommandLine& line) {
  for (const auto add :
       {AddPerft, AddBench, AddDuel, AddSelfPlay, AddTrain, AddBook, AddTrainHatt, AddHattEndings})
    add(line);
}

}  // namespace
}  // namespace brett::lab

int main(int argc, char** argv) {
  return brett::CommandLine::Run("brett-lab", "Measures and trains Brett's engines.", argc, argv,
                                 brett::lab::AddCommands);
}
