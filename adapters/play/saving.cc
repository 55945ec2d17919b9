#include "adapters/play/saving.h"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "adapters/play/terminal.h"
#include "adapters/records/judge.h"
#include "adapters/records/writer.h"
#include "base/files.h"
#include "base/status.h"

namespace brett::play {
namespace {

std::string FormatFor(const std::string& path) {
  const std::string ending = absl::AsciiStrToLower(path.substr(path.rfind('.') + 1));
  for (const char* format : records::kWrittenFormats) {
    if (ending == format || ending == records::EndingFor(format)) return format;
  }
  return "jsonl";
}

std::string ForShell(const std::string& word) {
  const bool is_plain = std::ranges::all_of(word, [](char letter) {
    return absl::ascii_isalnum(letter) || absl::StrContains("./,:=_-", letter);
  });
  return is_plain ? word : "'" + absl::StrReplaceAll(word, {{"'", R"('\'')"}}) + "'";
}

// Empty for an AI that a level alone describes.
std::string SearchFlagsOf(const v1::Limits& ai) {
  std::string flags;
  if (ai.depth() > 0) absl::StrAppend(&flags, " --depth ", ai.depth());
  if (ai.node_count() > 0) absl::StrAppend(&flags, " --nodes ", ai.node_count());
  if (ai.has_time()) absl::StrAppend(&flags, " --time ", client::SecondsOf(ai.time()));
  if (!flags.empty() && !ai.level().empty()) absl::StrAppend(&flags, " --level ", ai.level());
  return flags;
}

std::string TableFlagsOf(const v1::Game& game) {
  std::vector<std::string> seats;
  std::string search_flags;
  for (const v1::Seat& seat : game.seats()) {
    std::string who = absl::StrReplaceAll(seat.participant(), {{",", " "}, {"=", " "}});
    if (seat.has_ai()) who = "ai:" + (seat.ai().level().empty() ? "best" : seat.ai().level());
    if (std::string flags = SearchFlagsOf(seat.ai()); !flags.empty()) {
      who = "ai";
      search_flags = std::move(flags);
    }
    seats.push_back(absl::StrCat(seat.colour(), "=", who));
  }
  return absl::StrCat(" --seats ", ForShell(absl::StrJoin(seats, ",")), search_flags,
                      game.physical_die() ? " --real-die" : "");
}

}  // namespace

absl::StatusOr<std::string> SaveGame(client::Client& daemon, const v1::Game& game,
                                     std::string path) {
  // No shell has read it.
  if (const char* home = std::getenv("HOME"); home != nullptr && path.starts_with("~/"))
    path.replace(0, 1, home);
  if (access(path.c_str(), F_OK) == 0) return Invalid(Harmless(path), " exists; give another name");
  const records::Record record = records::RecordOf(game);
  const std::string format = FormatFor(path);
  BRETT_ASSIGN_OR_RETURN(const records::JudgedGame judged,
                         records::JudgeOne(daemon, record, record.rules));
  BRETT_ASSIGN_OR_RETURN(const std::string text,
                         records::WriteRecord(judged.record, judged.end.text(), format));
  BRETT_RETURN_IF_ERROR(WriteFile(path, records::HeadingFor(judged.record, format) + text));
  const bool lacks_rules =
      format != "jsonl" && format != "csv" && !game.position().rules().options().empty();
  return absl::StrCat(ForShell(path), lacks_rules ? " --game " + record.rules : "",
                      TableFlagsOf(game));
}

}  // namespace brett::play
