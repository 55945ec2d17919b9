// A game or position as a file gives it. The API judges the moves.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"

namespace brett::records {

// For a line, and for a game in any format.
inline constexpr size_t kMaxRecordBytes = size_t{1} << 20;

// How an Othello game ended.
struct Result {
  enum class Winner { kUnknown, kBlack, kWhite, kNeither };
  enum class Ending { kPlayedOut, kResignation, kTime };

  static Result Of(double black_margin, Ending ending = Ending::kPlayedOut) {
    const Winner winner = black_margin > 0 ? Winner::kBlack : Winner::kWhite;
    return {black_margin == 0 ? Winner::kNeither : winner, black_margin, ending};
  }

  Winner winner = Winner::kUnknown;
  std::optional<double> black_margin;
  Ending ending = Ending::kPlayedOut;
};

// In seconds.
struct Clock {
  double time = 0;
  double increment = 0;
  double grace = 0;
};

// Another way in which a game might have gone.
struct Variation {
  size_t parent = 0;  // The line that it leaves: 0 for the game, or an earlier variation, from 1.
  size_t after = 0;   // How many of that line's own moves come before it.
  std::vector<std::string> moves;
};

struct Record {
  int number = 0;        // In its file, from 1.
  int line_number = 0;   // Where it begins; 0 in a binary file.
  size_t offset = 0;     // Where it begins in a binary file.
  absl::Status problem;  // If it could not be read. The others still count.

  std::string rules;  // As one word; empty if the format leaves that to the user.
  std::string board;  // The text of a board file, if the record carries its own.
  std::string start;  // Position text; empty for the usual start.
  std::vector<std::string> moves;
  std::string movers;  // 'b', 'w' or '?' for each move, if the format says who made it.
  std::vector<double> move_seconds;  // For each move, or empty.
  int given_count = 0;  // Of first moves that were not the players' choice. Passes do not count.
  std::vector<Variation> variations;  // Read only if ReadOptions ask for them.

  std::map<std::string, std::string> names;  // By colour.
  std::map<std::string, Clock> clocks;
  std::string event;
  std::string site;
  std::string date;  // Begins with "2026-01-02" or "2026", unless the file has it in words.
  Result result;

  std::string NameOf(const std::string& colour) const {
    const auto name = names.find(colour);
    return name != names.end() ? name->second : "";
  }
  // How many of `moves` were given, passes and all.
  size_t GivenLength() const {
    size_t length = 0;
    for (int left = given_count; left > 0 && length < moves.size(); ++length)
      left -= moves[length] == "pass" ? 0 : 1;
    return length;
  }
  bool BlackBegins() const { return start.empty() || start.back() == 'X'; }
};

// Takes a record, and says whether to go on reading.
using Sink = std::function<bool(Record)>;

// What the user has said of an input. An empty field is left to the reader.
struct ReadOptions {
  std::string format;  // One of kReadFormats.
  std::string encoding;
  std::string side;    // To move, on a board that does not say.
  std::string column;  // Of a table: its header, or its number from 1.

  bool wants_variations = false;
  bool is_whole_file = true;  // If not, it may hold fewer games than its header promises.
  // The contents of files that would lie beside it, such as WTHOR's names.
  std::vector<std::string> companions;

  // Is told of what was left out or assumed, where that spoils no game. If it is not set, standard
  // error is.
  std::function<void(const std::string&)> note;
  // If set, a pipe that falls silent gets its games at once, and then this is called.
  std::function<void()> before_waiting;
};

}  // namespace brett::records
