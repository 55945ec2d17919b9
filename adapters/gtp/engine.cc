#include "adapters/gtp/engine.h"

#include <algorithm>
#include <csignal>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "adapters/gtp/session.h"
#include "base/status.h"
#include "base/text.h"

namespace brett::gtp {
namespace {

Reply Execute(Session& session, const Request& request) {
  const auto command = std::ranges::find(session.commands, request.name, &Command::name);
  if (command == session.commands.end()) return absl::InvalidArgumentError("unknown command");
  if (request.arguments.size() < command->min_arguments ||
      request.arguments.size() > command->max_arguments) {
    return StandardError("syntax error",
                         absl::StrCat("usage: ", command->name, " ", command->usage));
  }
  return command->run(session, request.arguments);
}

// A GUI may hang on a failed genmove, so a wrong level must fail before the game. It may be a level
// of any game, since set_game can follow.
absl::Status CheckLevel(client::Client& daemon, const std::string& wanted) {
  if (wanted.empty()) return absl::OkStatus();
  BRETT_ASSIGN_OR_RETURN(const v1::ListGameTypesResponse listing, daemon.ListGameTypes());
  std::string known;
  for (const v1::GameType& type : listing.game_types()) {
    absl::StrAppend(&known, "; ", type.name(), " has:");
    for (const v1::Level& level : type.levels()) {
      if (absl::EqualsIgnoreCase(level.name(), wanted)) return absl::OkStatus();
      absl::StrAppend(&known, " ", level.name());
    }
  }
  return Invalid("no level ", Quote(wanted), known);
}

}  // namespace

absl::Status RunEngine(const client::ClientOptions& options) {
  std::signal(SIGPIPE, SIG_IGN);  // A closed output is a reason to exit, not to die.
  BRETT_ASSIGN_OR_RETURN(const auto daemon, client::Client::Open(options));
  BRETT_ASSIGN_OR_RETURN(const v1::Rules rules, client::ParseRules(options.rules));
  Session session(*daemon, options.search);
  BRETT_RETURN_IF_ERROR(session.table.NewGame(rules, ""));
  BRETT_RETURN_IF_ERROR(CheckLevel(*daemon, options.search.level));
  for (const auto commands : {StandardCommands(), GoGuiCommands(), BrettCommands()}) {
    session.commands.insert(session.commands.end(), commands.begin(), commands.end());
  }

  while (!session.has_quit) {
    const std::optional<client::Console::Line> line = session.console.ReadLine();
    if (!line) break;
    const std::optional<Request> request = ParseRequest(line->text);
    // What is cut from a comment does no harm.
    if (line->is_cut && line->text.find('#') == std::string::npos) {
      session.console.Write(
          FormatReply(request ? request->id : "",
                      absl::InvalidArgumentError("line too long: the limit is 64 KiB")));
    } else if (request) {
      session.console.Write(FormatReply(request->id, Execute(session, *request)));
    }
  }
  return absl::OkStatus();
}

}  // namespace brett::gtp
