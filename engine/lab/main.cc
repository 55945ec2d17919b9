// brett-lab: the tools that measure and train the engine.
#include <iostream>

#include "engine/lab/bench.h"
#include "engine/lab/commands.h"
#include "engine/lab/duel.h"
#include "engine/lab/perft.h"

namespace brett::lab {
namespace {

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

void AddDuel(CommandLine& line) {
  const auto options = std::make_shared<DuelOptions>();
  CLI::App& command = line.Add("duel", "Measure one player against copies of another",
                               [options] { return Duel(*options, std::cout); });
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
  command.add_option("--seed", options->seed, "Decides the dice or the openings");
  command.add_flag("--weigh-luck", options->weighs_luck,
                   "Also give the share less the luck of the dice, which needs fewer games");
  command.add_option("--weights", options->weights_files,
                     "Weights to use instead of the built-in ones");
  command.add_option("--against-weights", options->opponent_weights_files,
                     "The others' weights, if they differ");
  command
      .add_option("--max-turns", options->max_turns, "A game that is not over by then is not won")
      ->check(CLI::Range(1, 50'000));
  AddThreads(command, options->thread_count);
}

void AddCommands(CommandLine& line) {
  for (const auto add : {AddPerft, AddBench, AddDuel, AddOthelloCommands, AddHattCommands})
    add(line);
}

}  // namespace
}  // namespace brett::lab

int main(int argc, char** argv) {
  return brett::CommandLine::Run("brett-lab", "Measures and trains Brett's engines.", argc, argv,
                                 brett::lab::AddCommands);
}
