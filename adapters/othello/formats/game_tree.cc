
#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/strip.h"
#include "adapters/othello/formats/formats.h"
#include "adapters/othello/formats/othello_text.h"
#include "adapters/records/text_lines.h"
#include "base/status.h"
#include "base/text.h"

namespace brett::records {
namespace {

// Unlike a variation, a game begins by naming its kind or format.
bool BeginsGame(absl::string_view text) {
  return absl::StartsWithIgnoreCase(text, "(;GM[") || absl::StartsWithIgnoreCase(text, "(;FF[");
}

// Follows the brackets of a tree. Of the branches at a fork, the first goes on with the same line.
class Branches {
 public:
  void Open() {
    if (closed_) {
      variations_.push_back(*closed_);
      line_ = variations_.size();
    }
    forks_.push_back(closed_.value_or(
        Variation{line_, line_ == 0 ? main_length_ : variations_[line_ - 1].moves.size()}));
    closed_.reset();
  }

  void Close() {
    closed_ = forks_.back();
    forks_.pop_back();
  }

  void Add(const Property& property) {
    const bool is_move = property.name == "B" || property.name == "W";
    const bool is_set_up = property.name == "AB" || property.name == "AW" || property.name == "AE";
    if (closed_) return;
    if (line_ == 0) {
      main_length_ += is_move ? 1 : 0;
    } else if (is_move || is_set_up) {
      // The API then refuses the variation, whose later moves would be on another board.
      variations_[line_ - 1].moves.emplace_back(is_move ? property.value : "set-up");
    }
  }

  const std::vector<Variation>& variations() const { return variations_; }

 private:
  std::vector<Variation> variations_;
  size_t line_ = 0;
  size_t main_length_ = 0;
  std::vector<Variation> forks_;     // Where each open branch began.
  std::optional<Variation> closed_;  // The same for one that has just ended.
};

// Reads one tree from the front of a text. After a mistake it still finds where the next begins.
class TreeParser {
 public:
  TreeParser(absl::string_view text, bool wants_variations)
      : text_(text),
        is_ggf_(absl::StartsWithIgnoreCase(text, "(;GM[") && text.size() > 5 &&
                absl::ascii_isalpha(text[5])) {
    if (wants_variations) branches_.emplace();
    while (!done_ && at_ < text_.size()) Step();
    if (depth_ > 0) Note("the game is cut short: a bracket is not closed");
  }

  size_t length() const { return at_; }
  bool is_open() const { return depth_ > 0; }

  Record ToRecord() const {
    if (!problem_.ok()) return {.problem = problem_};
    const bool is_ggf = is_ggf_ || std::ranges::count(properties_, "BO", &Property::name) > 0;
    Record record = {.rules = "othello"};
    record.problem = is_ggf ? ReadGgf(properties_, record) : ReadSgf(properties_, record);
    if (branches_ && !is_ggf && record.problem.ok())
      AddSgfVariations(properties_, branches_->variations(), record);
    return record;
  }

 private:
  void Step() {
    const char mark = text_[at_];
    if (mark == '(' && depth_ > 0 && BeginsGame(text_.substr(at_))) {
      done_ = true;
      return;
    }
    ++at_;
    if (absl::ascii_isalpha(mark)) {
      if (!std::exchange(in_name_, true)) name_.clear();
      name_ += absl::ascii_toupper(mark);
      return;
    }
    in_name_ = false;
    if (mark == '[') {
      ReadValue();
    } else if (mark == '(') {
      if (++depth_ > kMaxTreeDepth) Note("variations are nested more than 1000 deep");
      if (branches_ && problem_.ok()) branches_->Open();
    } else if (mark == ')') {
      on_main_line_ = false;
      if (branches_ && problem_.ok()) branches_->Close();
      done_ = --depth_ == 0;
    } else if (mark != ';' && !absl::ascii_isspace(mark) && problem_.ok()) {
      Note(absl::StrCat(Quote(text_.substr(at_ - 1, 12)), " stands outside any brackets"));
    }
  }

  void ReadValue() {
    const size_t start = at_;
    for (; at_ < text_.size() && !EndsValue(); ++at_) {
      const bool may_be_next_game = text_[at_] == '(' && (is_ggf_ || text_[at_ - 1] == '\n');
      if (may_be_next_game && BeginsGame(text_.substr(at_))) {
        done_ = true;
        return;
      }
      if (text_[at_] == '\\' && !is_ggf_ && at_ + 1 < text_.size()) ++at_;
    }
    const Property property = {name_.substr(0, 8), text_.substr(start, at_ - start)};
    if (on_main_line_) properties_.push_back(property);
    if (branches_) branches_->Add(property);
    at_ = std::min(at_ + 1, text_.size());
  }

  // A GGF name may hold a bracket, so there only one before the next tag or the end counts.
  bool EndsValue() const {
    if (text_[at_] != ']') return false;
    if (!is_ggf_ || (name_ != "PB" && name_ != "PW")) return true;
    const absl::string_view next = absl::StripLeadingAsciiWhitespace(text_.substr(at_ + 1, 80));
    return next.empty() || next[0] == ';' || next[0] == ')' ||
           (absl::ascii_isalpha(next[0]) && next.find('[') <= 2);
  }

  void Note(absl::string_view problem) {
    if (problem_.ok()) problem_ = absl::InvalidArgumentError(problem);
  }

  const absl::string_view text_;
  const bool is_ggf_;  // GGF has no escapes.
  size_t at_ = 0;
  int depth_ = 0;
  bool on_main_line_ = true;
  bool in_name_ = false;
  bool done_ = false;
  std::string name_;
  std::vector<Property> properties_;  // Of the main line.
  std::optional<Branches> branches_;
  absl::Status problem_;
};

// Titles and counts may stand between games, but moves there would be lost unnoticed.
bool HoldsMoves(absl::string_view between) {
  return !IsTitle(between) || absl::StrContains(between, "]W[");
}

bool BeginsTree(absl::string_view text) {
  return absl::ConsumePrefix(&text, "(") &&
         absl::StartsWith(absl::StripLeadingAsciiWhitespace(text.substr(0, 100)), ";");
}

}  // namespace

// A smiley has no property after it.
bool HoldsGameTree(absl::string_view line) {
  static const LazyRE2 kStart = {R"(\(\s*;\s*(?:[a-zA-Z]+\s*\[|;|$)|^\(;)"};
  return absl::StrContains(line, '(') && Matches(line, kStart);
}

void ReadGameTrees(ByteStream& text, const ReadOptions& options, const Sink& sink) {
  for (absl::string_view ahead; !(ahead = text.Arrived(kMaxRecordBytes + 1)).empty();) {
    if (ahead[0] == '\n') {
      text.Skip(1);
      continue;
    }
    // What stands between trees is taken a line at a time.
    const absl::string_view line =
        ahead.substr(0, std::min(ahead.find_first_of("\n(", 1), ahead.size()));
    const bool is_tree = BeginsTree(ahead);
    Record record;
    size_t length = line.size();
    if (is_tree) {
      const TreeParser parser(ahead, options.wants_variations);
      length = parser.length();
      if (parser.is_open() && length == ahead.size() && length <= kMaxRecordBytes &&
          text.AwaitMore())
        continue;
      record = parser.ToRecord();
    } else if (IsCommentLine(absl::StripLeadingAsciiWhitespace(line))) {
      length = std::min(ahead.find('\n', 1), ahead.size());
    } else if (HoldsMoves(absl::StripLeadingAsciiWhitespace(line))) {
      record.problem = Invalid("moves stand outside any game");
    }

    record.line_number = text.line_number();
    text.Skip(length);
    if (length > kMaxRecordBytes && is_tree) {
      text.Fail(WithContext(absl::StrCat("line ", record.line_number),
                            Invalid("the game is longer than 1 MiB")));
      return;
    }
    if ((is_tree || !record.problem.ok()) && !sink(std::move(record))) return;
  }
}

}  // namespace brett::records
