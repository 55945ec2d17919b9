#include <memory>

#include "adapters/cli/flags.h"
#include "adapters/cli/subcommands.h"
#include "adapters/match/commands.h"

namespace brett::cli {
namespace {

void AddMatchTools(CommandLine& line, CLI::App& parent) {
  const auto folders = std::make_shared<std::vector<std::string>>();
  const auto json = std::make_shared<bool>();
  CLI::App& merge = line.Add(
      "merge", "Print the totals of a match's shards",
      [=] { return match::Merge(*folders, *json); }, &parent);
  merge.add_option("DIR", *folders, "The shards' folders")->required()->default_str("");
  merge.add_flag("--json", *json, "Print the results as JSON");

  const auto engine = std::make_shared<std::string>();
  const auto rules = std::make_shared<std::string>();
  CLI::App& check = line.Add(
      "check", "Say where an engine breaks the protocol",
      [=] { return match::Check(*engine, *rules); }, &parent);
  check.add_option("SPEC", *engine, "As for --engine")->required();
  check.add_option("--game", *rules, "Rules as one word; otherwise each game that it plays");

  line.Add(match::kGuardCommand, "", match::Guard).group("");
}

}  // namespace

void AddMatchCommands(CommandLine& line) {
  const auto options = std::make_shared<match::MatchOptions>();
  CLI::App& command = line.Add("match", "Referee games between engines", [options] {
    if (options->engines.size() < 2)
      return CommandLine::BadUsage("a match needs --engine two or more times");
    if (options->game_count == 0) return CommandLine::BadUsage("a match needs --games");
    if (options->folder.empty()) return CommandLine::BadUsage("a match needs --out");
    return match::RunMatch(*options);
  });
  command
      .add_option("--engine", options->engines,
                  "name=A,level=5, or name=B,protocol=gtp,cmd=COMMAND")
      ->allow_extra_args(false)
      ->default_str("");
  command.add_option("--games", options->game_count, "Games in all")
      ->check(CLI::Range(1, 100'000'000))
      ->default_str("");
  command.add_option("--out", options->folder, "Folder for the games; the same command resumes it");
  command.add_option("--format", options->format, "Who meets whom")
      ->check(CLI::IsMember({"round-robin", "gauntlet", "table"}));
  command.add_option("--openings", options->openings_file, "File with an opening on each line");
  command.add_option("--opening-plies", options->opening_plies, "Length of generated openings")
      ->check(CLI::Range(0, 30));
  command.add_option("--clock", options->clock, "SECONDS or SECONDS+INCREMENT for each game");
  command.add_option("--sprt", options->sprt, "Stop early: ELO0,ELO1 or ELO0,ELO1,ALPHA,BETA");
  command.add_option("--shard", options->shard, "K/N: play the Kth of N parts");
  command.add_option("--concurrency", options->concurrency, "Games at a time")
      ->check(CLI::Range(1, 1024));
  command.add_flag("--log", options->keeps_logs, "Keep what is said to and by other programs");
  command.add_flag("--json", options->json, "Print the results as JSON");
  AddClientFlags(command, options->client);
  command.get_option("--time")->description(
      "Time for each move, unless a SPEC gives its own limit");
  command.get_option("--seed")
      ->description("Fixes the openings, the dice and Brett's choices")
      ->default_str("1");
  command.get_option("--threads")->default_str("");
  AddMatchTools(line, command);
}

}  // namespace brett::cli
