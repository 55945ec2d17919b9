#include "adapters/play/saving.h"

#include <unistd.h>

#include <map>

#include "absl/strings/ascii.h"
#include "adapters/client/judge.h"
#include "adapters/records/writer.h"
#include "base/files.h"
#include "base/status.h"
#include "base/text.h"

namespace brett::play {
namespace {

std::string FormatFor(const std::string& path) {
  std::string ending = absl::AsciiStrToLower(path.substr(path.rfind('.') + 1));
  for (const char* format : records::kWrittenFormats) {
    if (ending == format) return ending;
  }
  return ending == "txt" ? "transcript" : "jsonl";
}

// One word cannot hold a board, so that goes into a file beside the game's.
absl::StatusOr<std::string> RulesWordOf(const v1::Rules& rules, const std::string& path) {
  std::string word = rules.game_type();
  for (auto [name, value] :
       std::map<std::string, std::string>(rules.options().begin(), rules.options().end())) {
    if (name == "board") {
      BRETT_RETURN_IF_ERROR(WriteFile(path + ".board", value));
      value = path + ".board";
    }
    absl::StrAppend(&word, word == rules.game_type() ? ":" : ",", name, "=", value);
  }
  return word;
}

}  // namespace

absl::Status SaveGame(client::Client& daemon, const v1::Game& game, const std::string& path) {
  for (const std::string& each : {path, path + ".board"}) {
    if (access(each.c_str(), F_OK) == 0)
      return Invalid(Printable(each), " exists; give another name");
  }
  const v1::Position& position = game.position();
  records::Record record = {.number = 1,
                            .start = position.start(),
                            .moves = {position.moves().begin(), position.moves().end()}};
  BRETT_ASSIGN_OR_RETURN(const std::string rules_word, RulesWordOf(position.rules(), path));
  for (const v1::Seat& seat : game.seats()) record.names[seat.colour()] = seat.participant();
  BRETT_ASSIGN_OR_RETURN(const client::JudgedGame judged,
                         client::JudgeOne(daemon, std::move(record), rules_word));
  BRETT_ASSIGN_OR_RETURN(const std::string text,
                         records::WriteRecord(judged.record, judged.end.text(), FormatFor(path)));
  return WriteFile(path, text);
}

}  // namespace brett::play
