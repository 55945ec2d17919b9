// brett: the daemon and its clients.
#include <CLI/CLI.hpp>
#include <iostream>
#include <memory>

#include "adapters/cassio/engine.h"
#include "adapters/cli/commands.h"
#include "adapters/cli/flags.h"
#include "adapters/client/hosted_daemon.h"
#include "adapters/gtp/engine.h"
#include "adapters/match/commands.h"
#include "adapters/nboard/engine.h"
#include "adapters/records/writer.h"
#include "base/command_line.h"
#include "base/status.h"
#include "base/version.h"

namespace brett::cli {
namespace {

// For a command that has the daemon to itself: its searches use every slot, unless a seed asks for
// repeatable answers and no thread count overrules that.
void UseAllThreads(client::ClientOptions& options) {
  if (options.search.seed && options.host.thread_count == 0) return;
  options.search.thread_count = SlotCount(options.host);
}

void AddServe(CommandLine& line) {
  const auto options = std::make_shared<ServeOptions>();
  const auto config_file = std::make_shared<std::string>();
  const auto parsed = std::make_shared<CLI::App*>();
  CLI::App& command = line.Add("serve", "Run the gRPC daemon", [=] {
    if ((*parsed)->count("--config") > 0)
      BRETT_RETURN_IF_ERROR(ApplyConfigFile(**parsed, *config_file));
    BRETT_RETURN_IF_ERROR(CheckAccessFlags(options->daemon.access));
    return options->daemon.listen.empty() ? CommandLine::BadUsage("--listen needs HOST:PORT")
                                          : Serve(*options);
  });
  *parsed = &command;
  DaemonOptions& daemon = options->daemon;
  command
      .add_option("--config", *config_file, "Lines of NAME = VALUE for the options not given here")
      ->type_name("FILE");
  command
      .add_option("--listen", daemon.listen,
                  "HOST:PORT or unix:PATH, once for each; port 0 picks a free one")
      ->allow_extra_args(false)
      ->default_str(daemon.listen.front());
  AddStoreFlag(command, daemon);
  AddTimeSpan(command, "--expire", daemon.expiry_seconds,
              "Delete games unchanged for this long, such as 90d")
      ->default_str("never");
  command.add_option("--metrics", daemon.metrics_address, "HOST:PORT for /metrics and /healthz");
  command
      .add_option("--log-level", daemon.log_level,
                  "Of the JSON lines on standard error; debug has each call")
      ->check(CLI::IsMember({"debug", "info", "warning", "error", "off"}));
  AddTimeSpan(command, "--drain", options->drain_seconds,
              "Go on answering for this long after SIGTERM");
  AddEngineFlags(command, daemon);
  AddAccessFlags(command, daemon);
}

void AddGtp(CommandLine& line) {
  const auto options = std::make_shared<client::ClientOptions>();
  const auto ponders = std::make_shared<bool>();
  CLI::App& command =
      line.Add("gtp", "Be a GTP engine for a GUI, on standard input and output", [=] {
        UseAllThreads(*options);
        return gtp::RunEngine(*options, *ponders);
      });
  command.add_flag("--ponder", *ponders, "Think on the opponent's time");
  AddClientFlags(command, *options);
}

void AddNBoard(CommandLine& line) {
  const auto options = std::make_shared<client::ClientOptions>();
  const auto book_file = std::make_shared<std::string>();
  CLI::App& command =
      line.Add("nboard", "Be an engine for NBoard, on standard input and output", [=] {
        UseAllThreads(*options);
        return nboard::RunEngine(*options, *book_file);
      });
  command.add_option("--book", *book_file, "A personal book, which `learn` grows");
  AddClientFlags(command, *options);
}

void AddCassio(CommandLine& line) {
  const auto options = std::make_shared<client::ClientOptions>();
  CLI::App& command =
      line.Add("cassio", "Be an engine for Cassio, on standard input and output", [options] {
        UseAllThreads(*options);
        return cassio::RunEngine(*options);
      });
  AddClientFlags(command, *options);
}

void AddInput(CLI::App& command, InputOptions& options, bool is_required) {
  command.add_option("INPUT", options.words, "A file, - for standard input, moves, or a position")
      ->required(is_required)
      ->default_str("");
  command.add_option("--number", options.number, "Take only this game of the input, from 1")
      ->check(CLI::Range(1, 2'000'000'000))
      ->default_str("");
}

void AddConvert(CommandLine& line) {
  const auto options = std::make_shared<ConvertOptions>();
  CLI::App& command =
      line.Add("convert", "Print games in another format", [options] { return Convert(*options); });
  AddInput(command, options->input, /*is_required=*/true);
  command.add_option("--to", options->format, "The format")
      ->required()
      ->transform(CLI::IsMember(std::vector<std::string>(records::kWrittenFormats.begin(),
                                                         records::kWrittenFormats.end()),
                                CLI::ignore_case));
  AddClientFlags(command, options->client);
}

void AddReview(CommandLine& line) {
  const auto options = std::make_shared<ReviewOptions>();
  CLI::App& command = line.Add("review", "Show where games were won and lost", [options] {
    UseAllThreads(options->client);
    return Review(*options);
  });
  AddInput(command, options->input, /*is_required=*/true);
  command.add_option("--html", options->html_file,
                     "Also write the review to this file, as a web page");
  command.add_flag("--json", options->json, "Print a line of JSON for each move, and the summary");
  AddClientFlags(command, options->client);
}

void AddExplore(CommandLine& line) {
  const auto options = std::make_shared<ExploreOptions>();
  CLI::App& command = line.Add("explore", "Show what people played in a position", [options] {
    UseAllThreads(options->client);
    return Explore(*options);
  });
  AddInput(command, options->input, /*is_required=*/false);
  command.add_option("--games", options->game_files, "Files of games, in any format")
      ->required()
      ->default_str("");
  command.add_flag("--json", options->json, "Print a line of JSON for each move");
  AddClientFlags(command, options->client);
}

void AddSuggest(CommandLine& line, const std::string& name, const std::string& help, bool exact) {
  const auto options = std::make_shared<SuggestOptions>(SuggestOptions{.exact = exact});
  CLI::App& command = line.Add(name, help, [options] {
    UseAllThreads(options->client);
    return Suggest(*options);
  });
  AddInput(command, options->input, /*is_required=*/exact);
  command.add_option("--top", options->candidate_count, "How many moves to give")
      ->check(CLI::Range(1, 1024));
  command.add_flag("--wld", options->win_draw_loss,
                   "Tell only win, draw or loss, which is quicker");
  command
      .add_option("--window", options->window, "LOWER,UPPER: give only a bound for other scores")
      ->delimiter(',')
      ->excludes("--wld");
  command
      .add_option("--selectivity", options->selectivity,
                  "How sure to be before skipping a line, in percent")
      ->check(CLI::Range(1, 100))
      ->default_str("");
  command.add_flag("--json", options->json, "Print each answer as one line of JSON");
  AddClientFlags(command, options->client);
}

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

void AddMatch(CommandLine& line) {
  const auto options = std::make_shared<match::MatchOptions>();
  CLI::App& command = line.Add("match", "Referee games between engines", [options] {
    const bool is_whole =
        options->engines.size() >= 2 && options->game_count > 0 && !options->folder.empty();
    return is_whole
               ? match::RunMatch(*options)
               : CommandLine::BadUsage("a match needs two or more --engine, --games and --out");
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
  AddMatchTools(line, command);
}

absl::Status PrintVersion() {
  BRETT_ASSIGN_OR_RETURN(const std::string kernels, client::HostedDaemon::KernelName());
  std::cout << "brett " << kVersion << " (" << kernels << ")\n";
  return absl::OkStatus();
}

void AddCommands(CommandLine& line) {
  line.AddFlag("--version", "Print the version and the CPU kernels in use", PrintVersion);
  AddServe(line);
  AddGtp(line);
  AddNBoard(line);
  AddCassio(line);
  AddSuggest(line, "suggest", "Print the best moves of games or positions", /*exact=*/false);
  AddSuggest(line, "solve", "Print the exact result of games or positions", /*exact=*/true);
  AddReview(line);
  AddConvert(line);
  AddExplore(line);
  AddMatch(line);
}

}  // namespace
}  // namespace brett::cli

int main(int argc, char** argv) {
  return brett::CommandLine::Run("brett", "A headless board game engine.", argc, argv,
                                 brett::cli::AddCommands);
}
