#include <memory>

#include "adapters/cli/commands.h"
#include "adapters/cli/flags.h"
#include "adapters/cli/subcommands.h"
#include "adapters/play/play.h"
#include "adapters/records/reader.h"
#include "adapters/records/writer.h"

namespace brett::cli {
namespace {

// Leaves out of the help those shared options that are of no use to a command.
void Hide(CLI::App& command, std::initializer_list<const char*> names) {
  for (const char* name : names) command.get_option(name)->group("");
}

template <class Names>
CLI::Validator OneOf(const Names& names) {
  return CLI::IsMember(std::vector<std::string>(names.begin(), names.end()), CLI::ignore_case);
}

// `board_reading` gets the side, and `reading` the rest.
void AddReadingFlags(CLI::App& command, records::ReadOptions& reading,
                     records::ReadOptions& board_reading) {
  const char* const group = "What an input leaves open";
  command.add_option("--from", reading.format, "Its format")
      ->transform(OneOf(records::kReadFormats))
      ->group(group);
  command.add_option("--encoding", reading.encoding, "Its encoding, such as Shift_JIS")
      ->type_name("NAME")
      ->group(group);
  command.add_option("--side", board_reading.side, "Who is to move on a board that does not say")
      ->transform(OneOf(std::array{"black", "white", "b", "w", "x", "o"}))
      ->group(group);
  command
      .add_option("--column", reading.column, "The header or number of a table's column of games")
      ->type_name("NAME")
      ->group(group);
}

void AddGivenFlag(CLI::App& command, InputOptions& options) {
  command
      .add_option("--given", options.given_count,
                  "So many first moves were not the players' choice")
      ->check(CLI::Range(0, 100'000));
}

void AddFilterFlags(CLI::App& command, GameFilter& filter) {
  command.add_option("--player", filter.player, "Take only games of this player")
      ->type_name("NAME");
  command
      .add_option_function<std::string>(
          "--years", [&filter](const std::string& text) { filter.years = ParseYears(text); },
          "Take only games of these years, such as 2001 or 1990-2001")
      ->type_name("YEARS")
      ->check([](const std::string& text) {
        return ParseYears(text) ? "" : "give a year, or the first and the last: 1990-2001";
      });
}

void AddInput(CLI::App& command, InputOptions& options, bool is_required) {
  command.add_option("INPUT", options.words, "A file, - for standard input, moves, or a position")
      ->required(is_required)
      ->default_str("");
  command.add_option("--number", options.number, "Take only this game of the input, from 1")
      ->check(CLI::Range(1, 2'000'000'000))
      ->default_str("");
}

void AddPlay(CommandLine& line) {
  const auto options = std::make_shared<play::PlayOptions>();
  CLI::App& command =
      line.Add("play", "Play in the terminal", [options] { return play::Play(*options); });
  AddInput(command, options->input, /*is_required=*/false);
  CLI::Option* const file = command.get_option("INPUT");
  file->description("Moves, a position or a file to go on from");
  command.get_option("--number")->needs(file);
  CLI::Option* const seats =
      command
          .add_option("--seats", options->seats,
                      "In turn order, such as Ann,Bob,ai:7 or white=Ann; the AI takes the rest")
          ->delimiter(',')
          ->allow_extra_args(false)
          ->default_str("You");
  CLI::Option* const rounds =
      command.add_option("--rounds", options->round_count, "Play a series of this many rounds")
          ->check(CLI::Range(1, 1000))
          ->default_str("")
          ->excludes(file);
  command.add_flag("--real-die", options->has_real_die,
                   "People roll a die of their own, and type what it shows");
  command
      .add_option_function<std::vector<std::string>>(
          "--resume",
          [options](const auto& words) { options->resume = words.empty() ? "" : words.front(); },
          "Go on with an unfinished game; without an ID, the latest")
      ->type_name("[ID]")
      ->expected(0, 1)
      ->default_str("")
      ->excludes(file, seats, rounds);
  command.add_flag("--list", options->only_lists, "List the unfinished games");
  CLI::Option* const store = AddStoreFlag(command, options->client.host);
  AddClientFlags(command, options->client);
  AddReadingFlags(command, options->input.reading, options->input.reading);
  command.get_option("--time")->description("The AI's time for each move");
  command.get_option("--level")->description("Of the AI: 1 to 10; 4 if no limit is given");
  store->excludes("--server");
  // A stored game has its own.
  command.get_option("--resume")
      ->excludes("--real-die", "--game", "--level", "--depth", "--nodes", "--time");
}

void AddConvert(CommandLine& line) {
  const auto options = std::make_shared<ConvertOptions>();
  CLI::App& command = line.Add("convert", "Print games in another format, or a picture", [options] {
    if (options->format != kPictureFormat && (options->has_values || options->value_count > 0))
      return CommandLine::BadUsage("--values and --top need --to svg");
    UseAllThreads(options->client);
    return Convert(*options);
  });
  AddInput(command, options->input, /*is_required=*/true);
  std::vector<std::string> formats(records::kWrittenFormats.begin(),
                                   records::kWrittenFormats.end());
  formats.emplace_back(kPictureFormat);
  command.add_option("--to", options->format, "The format; svg draws the last position")
      ->required()
      ->transform(OneOf(formats));
  command.add_flag("--values", options->has_values, "Show what the moves are worth in the picture");
  command.add_option("--top", options->value_count, "Show that for only so many of the best moves")
      ->check(CLI::Range(1, 1024))
      ->default_str("");
  AddGivenFlag(command, options->input);
  AddReadingFlags(command, options->input.reading, options->input.reading);
  AddClientFlags(command, options->client);
  Hide(command, {"--level"});
  command.get_option("--time")->description(
      "Time for the picture's values; a second if no limit is given");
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
  AddGivenFlag(command, options->input);
  AddFilterFlags(command, options->input.filter);
  AddReadingFlags(command, options->input.reading, options->input.reading);
  AddClientFlags(command, options->client);
  Hide(command, {"--level", "--no-book"});
  command.get_option("--time")->description("Time for each move; with no limit, a fixed depth");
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
  AddFilterFlags(command, options->games.filter);
  command.add_flag("--no-programs", options->games.filter.leaves_out_programs,
                   "Leave out games of programs, whose names have their authors in brackets");
  AddReadingFlags(command, options->games.reading, options->input.reading);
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
  AddReadingFlags(command, options->input.reading, options->input.reading);
  AddClientFlags(command, options->client);
  if (!exact) return;
  Hide(command, {"--level", "--no-book"});
  command.get_option("--time")->description("Settle for an estimate after this long");
}

}  // namespace

void AddGameCommands(CommandLine& line) {
  AddSuggest(line, "suggest", "Print the best moves of games or positions", /*exact=*/false);
  AddSuggest(line, "solve", "Print the exact result of games or positions", /*exact=*/true);
  AddReview(line);
  AddConvert(line);
  AddExplore(line);
  AddPlay(line);
}

}  // namespace brett::cli
