// Loading a game from a file.
#include <array>

#include "adapters/gtp/arguments.h"
#include "adapters/gtp/session.h"
#include "adapters/records/judge.h"
#include "adapters/records/reader.h"
#include "base/status.h"

namespace brett::gtp {
namespace {

// The first game of a file in any format, up to just before its move `move_number`.
absl::Status LoadGame(Session& session, const std::string& path, int move_number) {
  const v1::Rules& rules = session.table.position().rules();
  std::optional<records::Record> first;
  BRETT_RETURN_IF_ERROR(records::ReadRecordFile(path == "-" ? "./-" : path, rules.game_type(),
                                                [&](records::Record record) {
                                                  first = std::move(record);
                                                  return false;
                                                }));
  if (!first) return Invalid(path, " holds no game");
  if (first->rules.empty() && rules.options().contains("board"))
    first->board = rules.options().at("board");
  if (move_number > 0 && move_number <= std::ssize(first->moves))
    first->moves.resize(move_number - 1);
  BRETT_ASSIGN_OR_RETURN(const records::JudgedGame game,
                         records::JudgeOne(session.client, *std::move(first), session.rules_word));
  BRETT_RETURN_IF_ERROR(session.table.Load(game.EndPosition()));
  session.rules_word = game.record.rules;
  session.clocks.Restart();
  return absl::OkStatus();
}

Reply LoadSgf(Session& session, Arguments arguments) {
  BRETT_ASSIGN_OR_RETURN(const int move_number,
                         arguments.size() > 1 ? ParseCount(arguments[1]) : 0);
  const absl::Status status = LoadGame(session, arguments[0], move_number);
  if (status.ok()) return "";
  return StandardError("cannot load file", status.message());
}

constexpr auto kFileCommands = std::to_array<Command>({{"loadsgf", "FILE [MOVE]", 1, 2, LoadSgf}});

}  // namespace

std::span<const Command> FileCommands() { return kFileCommands; }

}  // namespace brett::gtp
