
#include <cmath>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "adapters/othello/formats/formats.h"
#include "adapters/othello/formats/othello_text.h"
#include "adapters/records/details.h"
#include "adapters/records/text_lines.h"
#include "adapters/records/variations.h"
#include "base/plain_text.h"
#include "base/status.h"
#include "base/text.h"

namespace brett::records {
namespace {

// Collects what stands in round brackets. Each stands in place of the move before it.
class PgnVariations {
 public:
  // `main_length` is that of the game's own move text so far.
  void Add(char mark, size_t main_length) {
    if (mark == '(') {
      branches_.push_back({line_, line_ == 0 ? main_length : branches_[line_ - 1].text.size()});
      line_ = branches_.size();
    } else if (line_ > 0) {
      if (mark == ')') line_ = branches_[line_ - 1].parent;
      if (line_ > 0) branches_[line_ - 1].text += mark == ')' ? ' ' : mark;
    }
  }

  // A remark in round brackets becomes a variation without moves.
  std::vector<Variation> Finish(absl::string_view main_text) const {
    struct Progress {
      size_t length = 0;
      size_t move_count = 0;
    };
    std::vector<Progress> counted(branches_.size() + 1);
    std::vector<Variation> variations;
    variations.reserve(branches_.size());
    for (const auto& [parent, place, text] : branches_) {
      const absl::string_view before = parent == 0 ? main_text : branches_[parent - 1].text;
      auto& [length, move_count] = counted[parent];
      move_count += MovesIn(before.substr(length, place - length)).size();
      length = place;
      const size_t most = parent == 0 ? move_count : variations[parent - 1].moves.size();
      variations.push_back(
          {parent, std::min(std::max<size_t>(move_count, 1) - 1, most), MovesIn(text)});
    }
    return variations;
  }

 private:
  struct Branch {
    size_t parent;
    size_t place;  // In the parent's text.
    std::string text;
  };

  static std::vector<std::string> MovesIn(absl::string_view text) {
    return ParseTranscript(PlainPunctuation(text)).value_or(std::vector<std::string>());
  }

  std::vector<Branch> branches_;
  size_t line_ = 0;
};

// Collects the lines of one game.
class PgnGame {
 public:
  PgnGame(int line_number, const ReadOptions& options)
      : record_{.line_number = line_number, .rules = "othello"} {
    if (options.wants_variations) variations_.emplace();
  }

  bool IsFollowedBy(absl::string_view line) const {
    // A comment may quote a tag, but one that is never closed must not swallow the file.
    if (in_comment_) return absl::StartsWithIgnoreCase(line, "[Event ");
    if (!IsPgnTag(line)) return has_ended_ && !line.empty() && absl::ascii_isalnum(line[0]);
    const std::string name = absl::AsciiStrToLower(line.substr(1, line.find_first_of(" \t\"") - 1));
    return has_moves_ || single_tags_.contains(name);
  }

  size_t size() const { return size_; }
  bool has_ended() const { return has_ended_ && !in_comment_; }

  void AddLine(absl::string_view line) {
    size_ += line.size() + 1;
    // Typographic quotes may stand for plain ones, or be part of a name.
    std::string plain;
    if (!absl::StrContains(line, '"')) line = plain = PlainPunctuation(line);
    while (!in_comment_ && IsPgnTag(line)) line = absl::StripAsciiWhitespace(AddTag(line));
    if (!IsCommentLine(line) || in_comment_) AddMoveText(line);
  }

  Record Finish() && {
    if (in_comment_ || variation_depth_ != 0)
      record_.problem.Update(Invalid("a comment or variation is not closed"));
    absl::StatusOr<std::vector<std::string>> moves = ParseTranscript(PlainPunctuation(move_text_));
    record_.problem.Update(moves.status());
    if (moves.ok()) record_.moves = *std::move(moves);
    if (variations_ && record_.problem.ok()) record_.variations = variations_->Finish(move_text_);
    if (record_.result.winner == Result::Winner::kUnknown) {
      record_.result = last_result_;
    }
    if (record_.result.winner != Result::Winner::kUnknown) record_.result.ending = ending_;
    return std::move(record_);
  }

 private:
  // Returns what follows the tag.
  absl::string_view AddTag(absl::string_view line) {
    const size_t quote = line.find('"');
    if (quote == absl::string_view::npos) return "";
    std::string value;
    size_t at = quote + 1;
    // Some writers do not escape quotes, so only one before the bracket ends the value.
    const auto ends_here = [&] {
      return line[at] == '"' &&
             absl::StartsWith(absl::StripLeadingAsciiWhitespace(line.substr(at + 1)), "]");
    };
    for (; at < line.size() && !ends_here(); ++at) {
      if (line[at] == '\\' && at + 1 < line.size() && absl::StrContains("\\\"", line[at + 1])) ++at;
      value += line[at];
    }
    if (at == line.size()) {
      record_.problem.Update(Invalid("the tag ", Quote(line), " is not closed"));
      return "";
    }
    SetTag(absl::AsciiStrToLower(absl::StripAsciiWhitespace(line.substr(1, quote - 1))), value);
    return line.substr(line.find(']', at) + 1);
  }

  void SetTag(const std::string& name, const std::string& value) {
    if (name == "event" || name == "black" || name == "white") single_tags_.insert(name);
    if (name == "black" || name == "white") record_.names[name] = ReadName(value);
    if (name == "event") record_.event = ReadName(value);
    if (name == "site") record_.site = ReadName(value);
    if (name == "date" && record_.date.empty()) record_.date = ReadDate(value);
    if (name == "result") record_.result = ReadResult(value);
    if (name == "given" && !absl::SimpleAtoi(value, &record_.given_count))
      record_.problem.Update(Invalid(Quote(value), " is no number of given moves"));
    if (name == "size" || name == "boardsize") record_.problem.Update(CheckBoardSize(value));
    if (name == "termination") {
      const std::string cause = absl::AsciiStrToLower(value);
      if (absl::StrContains(cause, "resign")) ending_ = Result::Ending::kResignation;
      if (absl::StrContains(cause, "time")) ending_ = Result::Ending::kTime;
    }
    if (name == "fen") {
      const absl::StatusOr<std::string> start = ReadFen(value);
      record_.problem.Update(start.status());
      record_.start = start.value_or("");
    }
  }

  void AddMoveText(absl::string_view line) {
    const size_t start = move_text_.size();
    for (const char mark : line) {
      if (in_comment_ || mark == '{') {
        in_comment_ = mark != '}';
        move_text_ += in_comment_ ? "" : " ";
        AddToVariation(' ');
      } else if (mark == ';') {
        break;
      } else if (mark == '(' || mark == ')') {
        AddToVariation(mark);
        variation_depth_ += mark == '(' ? 1 : -1;
        move_text_ += ' ';
      } else if (variation_depth_ == 0) {
        move_text_ += mark;
        has_moves_ = has_moves_ || !absl::ascii_isspace(mark);
      } else {
        AddToVariation(mark);
      }
    }
    AddToVariation(' ');
    const auto added =
        absl::StripTrailingAsciiWhitespace(absl::string_view(move_text_).substr(start));
    if (!added.empty()) {
      const absl::string_view word = added.substr(added.rfind(' ') + 1);
      last_result_ =
          word.find_first_of("-:") != absl::string_view::npos ? ReadResult(word) : Result();
      has_ended_ = word == "*" || last_result_.winner != Result::Winner::kUnknown;
    }
    if (!absl::EndsWith(move_text_, " ")) move_text_ += ' ';
  }

  void AddToVariation(char mark) {
    if (variations_) variations_->Add(mark, move_text_.size());
  }

  Record record_;
  std::optional<PgnVariations> variations_;
  Result::Ending ending_ = Result::Ending::kPlayedOut;
  std::string move_text_;
  size_t size_ = 0;
  int variation_depth_ = 0;
  bool in_comment_ = false;
  std::set<std::string> single_tags_;  // Those met so far that a game has only once.
  bool has_moves_ = false;
  Result last_result_;  // If the moves so far end in one.
  bool has_ended_ = false;
};

std::string PgnTag(absl::string_view name, const std::string& value) {
  return absl::StrCat(
      "[", name, " \"",
      value.empty() ? "?" : absl::StrReplaceAll(value, {{"\\", "\\\\"}, {"\"", "\\\""}}), "\"]\n");
}

std::string PgnResult(const Result& result) {
  if (result.winner == Result::Winner::kUnknown) return "*";
  const double margin = result.black_margin.value_or(NAN);
  if (std::abs(margin) <= 64 && std::fmod(margin, 2) == 0) {
    return absl::StrCat(32 + margin / 2, "-", 32 - margin / 2);
  }
  return result.winner == Result::Winner::kBlack ? "1-0" : "0-1";
}

std::string PgnMove(const std::string& move, size_t ply, bool must_number) {
  const std::string number =
      ply % 2 == 0 || must_number ? absl::StrCat(ply / 2 + 1, ply % 2 == 0 ? ". " : "... ") : "";
  return absl::StrCat(number, move == "pass" ? "--" : move, (ply + 1) % 14 == 0 ? "\n" : " ");
}

// With all that branches from it. What goes on after its end must repeat its last move.
std::string PgnLine(const std::vector<Line>& lines, size_t index, bool must_number) {
  const Line& line = lines[index];
  std::string text;
  for (size_t i = 0; i < line.moves.size(); ++i) {
    text += PgnMove(line.moves[i], line.first_ply + i, std::exchange(must_number, false));
    for (auto fork = line.forks.lower_bound(i);
         fork != line.forks.end() && (fork->first == i || i + 1 == line.moves.size()); ++fork) {
      const std::string repeated =
          fork->first == i ? "" : PgnMove(line.moves[i], line.first_ply + i, true);
      for (const size_t branch : fork->second) {
        const std::string moves = repeated + PgnLine(lines, branch, repeated.empty());
        absl::StrAppend(&text, "(", absl::StripTrailingAsciiWhitespace(moves), ")\n");
      }
      must_number = true;
    }
  }
  return text;
}

}  // namespace

bool IsPgnTag(absl::string_view line) {
  if (line.size() < 4 || line[0] != '[' || !absl::ascii_isalpha(line[1])) return false;
  const auto* end = std::find_if_not(line.begin() + 1, line.end(), [](char mark) {
    return absl::ascii_isalnum(mark) || mark == '_';
  });
  const absl::string_view rest = absl::StripLeadingAsciiWhitespace(line.substr(end - line.begin()));
  return absl::StartsWith(rest, "\"") || absl::StartsWith(rest, "\u201c") ||
         absl::StartsWith(rest, "\u00a0");
}

void ReadPgn(ByteStream& text, const ReadOptions& options, const Sink& sink) {
  std::optional<PgnGame> game;
  for (int number = text.line_number(); const auto read = text.ReadLine(); ++number) {
    const std::string whole = Undressed(*read);
    const absl::string_view line = absl::StripAsciiWhitespace(whole);
    if (game && game->IsFollowedBy(line)) {
      if (!sink(std::move(*game).Finish())) return;
      game.emplace(number, options);
    }
    if (!game && (IsPgnTag(line) || (!IsCommentLine(line) && !IsTitle(line))))
      game.emplace(number, options);
    if (!game) continue;
    game->AddLine(line);
    if (game->size() > kMaxRecordBytes)
      text.Fail(Invalid("line ", number, ": the game is longer than 1 MiB"));
    if (game->has_ended() && text.IsWaiting() && !sink(std::exchange(game, {}).value().Finish()))
      return;
  }
  if (game && text.status().ok()) sink(std::move(*game).Finish());
}

std::string ToPgn(const Record& record) {
  const std::string result = PgnResult(record.result);
  std::string text =
      absl::StrCat(PgnTag("Event", record.event), PgnTag("Site", record.site),
                   PgnTag("Date", record.date.empty() ? "????.??.??" : DayText(record.date, '.')),
                   PgnTag("Black", record.NameOf("black")), PgnTag("White", record.NameOf("white")),
                   PgnTag("Result", result));
  if (record.result.ending != Result::Ending::kPlayedOut) {
    text += PgnTag("Termination",
                   record.result.ending == Result::Ending::kTime ? "time forfeit" : "resignation");
  }
  if (record.given_count > 0) text += PgnTag("Given", absl::StrCat(record.given_count));
  if (!record.start.empty()) text += PgnTag("FEN", FenOf(record.start));
  text += "\n" + PgnLine(LinesOf(record), 0, /*must_number=*/true);
  return absl::StrCat(text, result, "\n");
}

}  // namespace brett::records
