// What the commands of one GTP connection share.
#pragma once

#include <chrono>
#include <optional>
#include <random>
#include <span>
#include <string>
#include <vector>

#include "adapters/client/client.h"
#include "adapters/gtp/clocks.h"
#include "adapters/gtp/framing.h"
#include "adapters/session/console.h"
#include "adapters/session/table.h"
#include "base/system_random.h"

namespace brett::gtp {

struct Session;
using Arguments = std::span<const std::string>;

inline constexpr size_t kAnyNumber = 1000;

struct Command {
  absl::string_view name;
  absl::string_view usage;  // Its arguments, for the log.
  size_t min_arguments;
  size_t max_arguments;
  Reply (*run)(Session& session, Arguments arguments);
};

std::span<const Command> StandardCommands();
std::span<const Command> GoGuiCommands();
std::span<const Command> BrettCommands();
std::span<const Command> AnalysisCommands();
std::span<const Command> FileCommands();

struct Session {
  Session(client::Client& daemon, client::SearchOptions options)
      : client(daemon),
        search_options(std::move(options)),
        table(daemon),
        die(search_options.seed ? *search_options.seed : SystemRandom()) {}

  // A request for the position on the table, with the user's limits.
  v1::AnalyzePositionRequest NewRequest() const;
  // The same, at full strength and without end.
  v1::AnalyzePositionRequest NewEndlessRequest() const;

  // Writes the first line of a success, for a command that writes the next ones itself.
  void OpenReply();

  // Searches until the result is final or the controller interrupts. An infinite search also ends
  // at the next command, or the end of input.
  absl::StatusOr<v1::SuggestMoveResponse> Search(const v1::AnalyzePositionRequest& request,
                                                 const client::Client::OnInterim& on_interim = {});

  // If the opponent is to answer Brett's move, fills the search table until the next command.
  void Ponder();

  client::Client& client;
  const client::SearchOptions search_options;
  session::Console console;
  session::Table table;
  std::mt19937_64 die;
  Clocks clocks;
  std::vector<Command> commands;
  std::string rules_word;
  std::string request_id;
  bool reply_is_open = false;
  std::optional<std::chrono::steady_clock::time_point> reported;  // Since the last genmove.
  double search_seconds = 0;   // Of the last search, as the daemon counted them.
  std::string after_own_move;  // The position's text after the last genmove.
  bool has_quit = false;
};

// "F5", but "pass": the case in which GoGui looks moves up.
std::string Vertex(const std::string& move);

// "Othello" for "othello": the case in which GUIs look games up.
std::string GameId(const std::string& game_type);

}  // namespace brett::gtp
