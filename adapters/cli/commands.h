// What the subcommands of `brett` do. subcommands.h reads their options.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "adapters/cli/game_filter.h"
#include "adapters/client/options.h"

namespace brett::cli {

struct ServeOptions {
  DaemonOptions daemon = {.listen = {"127.0.0.1:6464"}, .log_level = "info"};
  double drain_seconds = 0;
};

// Runs the daemon until SIGINT or SIGTERM.
absl::Status Serve(const ServeOptions& options);

struct InputOptions {
  std::vector<std::string> words;  // A file, "-", or the words of a game or position.
  int number = 0;                  // Of the one game that is wanted; 0 for all.
  records::ReadOptions reading;
  std::optional<int> given_count;  // In place of what each record says.
  GameFilter filter;
};

// Of the games in a command's input, a bad one is reported and the rest go on.

struct SuggestOptions {
  client::ClientOptions client;
  InputOptions input;
  int candidate_count = 1;
  bool exact = false;
  bool win_draw_loss = false;
  std::optional<std::pair<double, double>> window;
  int selectivity = 0;
  bool json = false;
};

absl::Status Suggest(const SuggestOptions& options);

struct ConvertOptions {
  client::ClientOptions client;
  InputOptions input;
  std::string format;  // One of records::kWrittenFormats, or kPictureFormat.
  // For a picture. A limit on the search, or a count, asks for values too.
  bool has_values = false;
  int value_count = 0;  // 0 for all moves.
};

inline constexpr const char* kPictureFormat = "svg";

absl::Status Convert(const ConvertOptions& options);

struct ReviewOptions {
  client::ClientOptions client;
  InputOptions input;
  std::string html_file;
  bool json = false;
};

absl::Status Review(const ReviewOptions& options);

struct ExploreOptions {
  client::ClientOptions client;
  InputOptions input;
  std::vector<std::string> game_files;
  InputOptions games;  // How each of those is read.
  bool json = false;
};

// Says what was played in the games from the input's position, and how it went.
absl::Status Explore(const ExploreOptions& options);

}  // namespace brett::cli
