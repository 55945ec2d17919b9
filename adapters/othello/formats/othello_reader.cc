
#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "adapters/othello/formats/formats.h"
#include "adapters/othello/formats/othello_text.h"
#include "adapters/records/text_lines.h"
#include "base/status.h"
#include "base/text.h"

namespace brett::records {
namespace {

constexpr size_t kSquareCount = 64;
constexpr size_t kRowLength = 8;
constexpr int kLongestGame = 128;

// OBF's "; A1:+8; H1:-22;" gives the values of moves, not moves made.
bool IsScoreList(absl::string_view text) {
  const std::vector<absl::string_view> items =
      absl::StrSplit(text, absl::ByAnyChar(";,\""), absl::SkipWhitespace());
  return std::ranges::all_of(items, [](absl::string_view item) {
    item = absl::StripAsciiWhitespace(item);
    double score = 0;
    return absl::SimpleAtod(item.size() > 2 && item[2] == ':' ? item.substr(3) : item, &score);
  });
}

class OthelloReader {
 public:
  void AddLine(int number, absl::string_view line) {
    if (IsFen(line)) {
      EndBoard();
      const absl::StatusOr<std::string> start = ReadFen(line);
      records_.push_back(
          {.line_number = number, .problem = start.status(), .start = start.value_or("")});
      return;
    }
    absl::string_view rest = line;
    const std::string marks = ConsumeBoardMarks(rest, kSquareCount + 1);
    // A board that this line would overfill was short of something, and this is the next.
    if (marks_.size() + marks.size() > kSquareCount + 1) EndBoard();
    if (!marks_.empty() && !marks.empty()) {
      AddMarks(marks, rest);
    } else if (marks.size() >= kRowLength && !IsRule(line)) {
      records_.push_back({.line_number = number});
      AddMarks(marks, rest);
    } else {
      EndBoard();
      AddTranscript(number, line);
    }
  }

  // Gives up the records that no later line can change.
  std::vector<Record> TakeFinished() {
    if (records_.size() < 2 ||
        (!has_given_ && std::ssize(records_) <= kLongestGame && HasOnlySingleMoves()))
      return {};
    has_given_ = true;
    std::vector<Record> finished = std::exchange(records_, {});
    records_.push_back(std::move(finished.back()));
    finished.pop_back();
    return finished;
  }

  std::vector<Record> Finish() {
    EndBoard();
    if (IsOneMoveALine()) {
      for (size_t i = 1; i < records_.size(); ++i)
        records_[0].moves.push_back(records_[i].moves[0]);
      records_.resize(1);
    }
    if (records_.empty() && !title_.problem.ok()) records_.push_back(title_);
    return std::move(records_);
  }

 private:
  // A line drawn under a title.
  static bool IsRule(absl::string_view line) {
    return line.size() != kRowLength && line.find_first_not_of(line[0]) == absl::string_view::npos;
  }

  // A board may run over several lines, in whole rows, and its side to move may stand below it.
  void AddMarks(const std::string& marks, absl::string_view rest) {
    marks_ += marks;
    if (marks_.size() % kRowLength == 0 && rest.empty()) return;
    Record& record = records_.back();
    if (marks_.size() <= kSquareCount) {
      EndBoard(rest);
      return;
    }
    record.start = absl::StrCat(marks_.substr(0, kSquareCount), " ", marks_.substr(kSquareCount));
    marks_.clear();
    for (const absl::string_view word : {"lack", "hite"}) {
      if (absl::StartsWithIgnoreCase(rest, word)) rest.remove_prefix(word.size());
    }
    absl::string_view beyond = rest;
    if (!ConsumeBoardMarks(beyond, 1).empty() &&
        (beyond.empty() || !absl::ascii_isdigit(beyond[0]))) {
      record.problem = absl::InvalidArgumentError("the board has more than 64 squares");
    } else if (!rest.empty() && absl::ascii_isdigit(rest[0])) {
      record.problem = Invalid("the board needs the side to move, X or O, before any move");
    } else if (!IsScoreList(rest)) {
      const absl::StatusOr<Transcript> transcript = ParseTranscript(rest);
      record.problem = transcript.status();
      if (transcript.ok()) record.moves = transcript->moves;
    }
  }

  void EndBoard(absl::string_view rest = "") {
    if (marks_.empty()) return;
    records_.back().problem = absl::InvalidArgumentError(absl::StrCat(
        "the board has ", marks_.size(), " marks", rest.empty() ? "" : " before " + Quote(rest),
        "; it needs 64 squares (X, O or -) and then the side to move, X or O"));
    marks_.clear();
  }

  void AddTranscript(int number, absl::string_view line) {
    const absl::StatusOr<Transcript> transcript = ParseTranscript(line);
    const bool is_next_number = IsNextNumber(line);
    if (!transcript.ok()) {
      const Record unreadable = {.line_number = number, .problem = transcript.status()};
      if (is_next_number) {
        records_.back().problem.Update(
            WithContext(absl::StrCat("line ", number), transcript.status()));
      } else if (!records_.empty() || !IsTitle(line)) {
        records_.push_back(unreadable);
      }
      last_number_ = LeadingNumber(line);
      if (title_.problem.ok()) title_ = unreadable;
      return;
    }
    if (transcript->moves.empty()) return;
    const bool is_spaced = transcript->last_number == 0 && transcript->moves.size() > 1 &&
                           line.size() >= 3 * transcript->moves.size() - 1;
    const bool is_lone = transcript->last_number == 0 && transcript->moves.size() == 1;
    is_wrapped_ =
        (is_spaced || (is_lone && is_wrapped_)) && was_spaced_ && GoesOnWith(transcript->moves[0]);
    was_spaced_ = is_spaced;
    if (!is_next_number && !is_wrapped_) records_.push_back({.line_number = number});
    std::vector<std::string>& moves = records_.back().moves;
    moves.insert(moves.end(), transcript->moves.begin(), transcript->moves.end());
    last_number_ = transcript->last_number;
  }

  static int LeadingNumber(absl::string_view line) {
    int number = 0;
    return absl::SimpleAtoi(line.substr(0, line.find_first_not_of("0123456789")), &number) ? number
                                                                                           : 0;
  }

  static bool CanOpen(const std::string& move) { return absl::StrContains("c4 d3 e6 f5", move); }

  // "2. c3 d3" goes on from "1. f5 d6", but not from "1. f5d6c3", which is one of a list of games.
  bool IsNextNumber(absl::string_view line) const {
    return !records_.empty() && last_number_ > 0 && LeadingNumber(line) - 1 == last_number_ &&
           std::ssize(records_.back().moves) <=
               std::min<int64_t>(int64_t{2} * last_number_, kLongestGame);
  }

  // Whether a line of spaced moves that begins with `move` belongs to the one before.
  bool GoesOnWith(const std::string& move) const {
    const Record& last = records_.back();
    const bool is_unplayed = move == "pass" || std::ranges::count(last.moves, move) == 0;
    return last.problem.ok() && last.start.empty() && std::ssize(last.moves) < kLongestGame &&
           is_unplayed && (is_wrapped_ || !CanOpen(move));
  }

  bool HasOnlySingleMoves() const {
    return std::ranges::all_of(records_, [](const Record& record) {
      return record.start.empty() && record.moves.size() == 1;
    });
  }

  bool IsOneMoveALine() const {
    const auto can_open = [](const Record& record) { return CanOpen(record.moves[0]); };
    return !has_given_ && HasOnlySingleMoves() && !std::ranges::all_of(records_, can_open);
  }

  std::vector<Record> records_;
  std::string marks_;  // Of the board being read.
  int last_number_ = 0;
  bool was_spaced_ =
      false;  // The last transcript had separators between its moves, and no numbers.
  bool is_wrapped_ = false;  // It went on from the line before.
  bool has_given_ = false;
  Record title_;  // Words above the first record are no error, unless nothing follows.
};

}  // namespace

void ReadOthelloLines(ByteStream& text, const Sink& sink) {
  OthelloReader reader;
  const auto give = [&](std::vector<Record> records) {
    return std::ranges::all_of(records, [&](Record& record) { return sink(std::move(record)); });
  };
  while (const std::optional<TextLine> line = NextTextLine(text)) {
    reader.AddLine(line->number, line->text);
    if (!give(reader.TakeFinished())) return;
  }
  give(reader.Finish());
}

}  // namespace brett::records
