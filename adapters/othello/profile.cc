#include "adapters/games/profile.h"

#include <nlohmann/json.hpp>

#include "adapters/othello/formats/formats.h"
#include "adapters/othello/formats/othello_text.h"
#include "adapters/othello/formats/replay.h"
#include "base/status.h"
#include "base/text.h"

namespace brett::games {
namespace {

using records::Record;
using records::Result;

// Takes over the moves with every pass, and checks that each fell to the colour that the file
// names.
absl::Status AdoptMoves(std::vector<std::string> judged, Record& record) {
  std::vector<std::string> moves;
  std::vector<double> seconds;
  moves.reserve(judged.size());
  size_t given = 0;
  for (std::string& move : judged) {
    const bool is_given =
        move != "pass" || (given < record.moves.size() && record.moves[given] == "pass");
    const bool is_blacks = (moves.size() % 2 == 0) == record.BlackBegins();
    if (is_given && given < record.movers.size() &&
        record.movers[given] == (is_blacks ? 'w' : 'b')) {
      return Invalid("move ", given + 1, ", ", Quote(move), ", is marked as ",
                     is_blacks ? "White" : "Black", "'s, but the turn is ",
                     is_blacks ? "Black" : "White", "'s");
    }
    if (!record.move_seconds.empty()) seconds.push_back(is_given ? record.move_seconds[given] : 0);
    if (is_given) ++given;
    moves.push_back(std::move(move));
  }
  record.moves = std::move(moves);
  record.move_seconds = std::move(seconds);
  record.movers.clear();
  return absl::OkStatus();
}

// The board's verdict replaces a result that says less, or that leaves out the empty squares. Any
// other stands: there may have been komi, or a fallen flag.
void CompleteResult(const Profile::Ending& ending, Result& result) {
  if (ending.scores.size() < 2) return;
  const Result shown = Result::Of(ending.scores[0] - ending.scores[1]);
  const int disc_margin = ending.counts[0] - ending.counts[1];
  const bool agrees =
      result.winner == Result::Winner::kUnknown ||
      (result.winner == shown.winner && result.black_margin.value_or(disc_margin) == disc_margin);
  if (agrees && result.ending == Result::Ending::kPlayedOut) result = shown;
}

std::string ToTranscript(const Record& record) {
  std::string text = record.start.empty() ? "" : record.start + ";";
  for (const std::string& move : record.moves) {
    if (move != "pass") text += move;
  }
  // An empty line would not read as a game.
  return text.empty() ? std::string(records::kUsualStart) + ";" : text;
}

absl::StatusOr<std::string> OthelloTextOf(const Profile::Arrangement& arrangement) {
  const auto mark_of = [](const std::string& colour) { return colour == "black" ? 'X' : 'O'; };
  std::string squares(64, '-');
  for (const auto& [field, colours] : arrangement.piles) {
    if (!records::IsSquare(field)) return Invalid(Quote(field), " is no square");
    char& square = squares[8 * (field[1] - '1') + field[0] - 'a'];
    if (colours.size() != 1 || square != '-') return Invalid(field, " has room for one disc");
    square = mark_of(colours[0]);
  }
  return squares + ' ' + mark_of(arrangement.player);
}

bool IsStartText(const std::string& start) {
  static const LazyRE2 kBoard = {"^[-XO]{64} [XO]$"};
  return start.empty() || records::Matches(start, kBoard);
}

absl::Status CheckSquares(const std::vector<std::string>& moves) {
  for (size_t i = 0; i < moves.size(); ++i) {
    if (moves[i] != "pass" && !records::IsSquare(moves[i])) return records::NoSquare(i, moves[i]);
  }
  return absl::OkStatus();
}

struct Othello final : Profile {
  Othello() {
    name = "othello";
    colours = {"black", "white"};
    new_line_reader = records::NewOthelloReader;
    is_notation = [](absl::string_view line) { return !records::IsTitle(line); };
    is_dashed_position = [](absl::string_view word) {
      return word.size() >= 8 && word[0] == '-' && word.find_first_not_of("-XOxo*") >= 8;
    };
    text_of = OthelloTextOf;
    has_formats_without_options = has_ggf = true;
    gtp_board_size = 8;
    illegal_move = "a1";
    opening_to_a_pass = "f5 f6 d3 g5 h5 h4 f7 h6";
  }

  std::optional<absl::Status> ReadBinary(records::ByteStream& bytes, const std::string& path,
                                         const records::ReadOptions& options,
                                         const records::Sink& sink) const override {
    // A short line in a pipe must not wait for a whole header.
    if (bytes.Ahead(1) > "\x15" || !records::BeginsWthor(bytes.Ahead(records::kWthorHeaderBytes)))
      return std::nullopt;
    records::WthorNames names = records::WthorNamesBeside(path);
    for (const std::string& file : options.companions) names.Take(file);
    return ReadWthor(bytes, names, sink, options.is_whole_file);
  }

  bool IsCompanion(absl::string_view bytes) const override {
    return records::WthorNames().Take(bytes);
  }

  Reader ReaderFor(absl::string_view line, absl::string_view format) const override {
    if (format == "pgn" || records::IsPgnTag(line)) return records::ReadPgn;
    const bool has_tree = format == "ggf" || format == "sgf" || records::HoldsGameTree(line);
    return has_tree ? records::ReadGameTrees : nullptr;
  }

  std::optional<Record> ReadJson(const nlohmann::json& json) const override {
    if (json.contains("black_discs") && !json.contains("moves"))
      return records::ReadEgaroucidGame(json);
    return json.contains("position") ? std::optional(records::ReadQuestGame(json)) : std::nullopt;
  }

  std::optional<Stage> StageOf(absl::string_view position) const override {
    return Stage{60 - static_cast<int>(std::ranges::count(position, '-')), 60};
  }

  std::vector<uint32_t> KeysAlong(const Record& record) const override {
    if (!IsStartText(record.start)) return {};
    records::Replay board(record.start);
    std::vector<uint32_t> keys = {board.Key()};
    for (const std::string& move : record.moves) {
      if (!board.Play(move)) break;
      if (move != "pass") keys.push_back(board.Key());
    }
    return keys;
  }

  absl::Status CheckSpelling(const Record& record) const override {
    if (!IsStartText(record.start)) return Invalid(Quote(record.start), " is no position");
    for (const records::Variation& variation : record.variations)
      BRETT_RETURN_IF_ERROR(CheckSquares(variation.moves));
    return CheckSquares(record.moves);
  }

  std::optional<std::string> Write(const Record& record, const std::string& end,
                                   absl::string_view format) const override {
    if (format == "ggf") return ToGgf(record) + "\n";
    if (format == "sgf") return ToSgf(record) + "\n";
    if (format == "pgn") return ToPgn(record) + "\n";
    return format == "obf" ? end + ";\n" : ToTranscript(record) + "\n";
  }

  // Match runners for Go write passes after the end of the game.
  bool DropIdleMoves(Record& record) const override {
    const size_t length = record.moves.size();
    while (!record.moves.empty() && record.moves.back() == "pass") record.moves.pop_back();
    return record.moves.size() < length;
  }

  absl::Status Adopt(std::vector<std::string> moves, const Ending& ending,
                     Record& record) const override {
    BRETT_RETURN_IF_ERROR(AdoptMoves(std::move(moves), record));
    // The formats have a resignation or a loss on time as a result, not as a move.
    if (!record.moves.empty() && (ending.reason == "resignation" || ending.reason == "timeout")) {
      const bool is_on_time =
          ending.reason == "timeout" || record.result.ending == Result::Ending::kTime;
      record.result = Result::Of(record.moves.back().ends_with(":black") ? -64 : 64,
                                 is_on_time ? Result::Ending::kTime : Result::Ending::kResignation);
      record.moves.pop_back();
    }
    for (records::Variation& variation : record.variations) {
      std::vector<std::string>& line = variation.moves;
      if (!line.empty() &&
          (line.back().starts_with("resign:") || line.back().starts_with("timeout:")))
        line.pop_back();
    }
    CompleteResult(ending, record.result);
    return absl::OkStatus();
  }
};

}  // namespace

const Profile& OthelloProfile() {
  static const Othello profile;
  return profile;
}

}  // namespace brett::games
