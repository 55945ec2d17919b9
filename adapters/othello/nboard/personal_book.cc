#include "adapters/othello/nboard/personal_book.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "base/files.h"
#include "base/plain_text.h"
#include "base/status.h"

namespace brett::nboard {
namespace {

constexpr absl::string_view kBookHeader = "Brett personal book 1";
constexpr size_t kMaxBookBytes = size_t{256} << 20;

std::string FolderOf(const std::string& path) {
  return std::filesystem::path(FollowLinks(path)).parent_path() / ".";
}

bool ReadScore(absl::string_view word, double& score) {
  return absl::SimpleAtod(word, &score) && std::abs(score) <= 64;
}

// KEY GAMES DEPTH CEILING, and then KEY SCORE for each move.
bool ReadEntry(const std::vector<absl::string_view>& words, PersonalBook::Entry& entry) {
  bool is_whole = words.size() >= 6 && words.size() % 2 == 0 &&
                  absl::SimpleAtoi(words[1], &entry.game_count) && entry.game_count >= 0 &&
                  entry.game_count < INT32_MAX && absl::SimpleAtoi(words[2], &entry.depth) &&
                  ReadScore(words[3], entry.ceiling);
  for (size_t i = 4; is_whole && i < words.size(); i += 2) {
    is_whole = ReadScore(words[i + 1], entry.scores[std::string(words[i])]);
  }
  return is_whole;
}

absl::StatusOr<std::map<std::string, PersonalBook::Entry>> ReadBook(absl::string_view bytes) {
  BRETT_ASSIGN_OR_RETURN(const std::string text, ToPlainText(bytes));
  std::map<std::string, PersonalBook::Entry> entries;
  bool has_header = false;
  int number = 0;
  for (absl::string_view line : absl::StrSplit(text, '\n')) {
    ++number;
    line = absl::StripAsciiWhitespace(line);
    if (line.empty()) continue;
    if (!std::exchange(has_header, true)) {
      if (line != kBookHeader) return Invalid("its first line is not \"", kBookHeader, "\"");
      continue;
    }
    const std::vector<absl::string_view> words =
        absl::StrSplit(line, absl::ByAnyChar(" \t"), absl::SkipEmpty());
    if (!ReadEntry(words, entries[std::string(words[0])]))
      return Invalid("line ", number, " is damaged");
  }
  return entries;
}

std::string BookText(const std::map<std::string, PersonalBook::Entry>& entries) {
  std::string text = absl::StrCat(kBookHeader, "\n");
  for (const auto& [key, entry] : entries) {
    absl::StrAppend(&text, key, " ", entry.game_count, " ", entry.depth, " ", entry.ceiling);
    for (const auto& [move, score] : entry.scores) absl::StrAppend(&text, " ", move, " ", score);
    text += '\n';
  }
  return text;
}

}  // namespace

double PersonalBook::Entry::Value() const {
  double value = ceiling;
  for (const auto& [move, score] : scores) value = std::max(value, score);
  return value;
}

absl::Status PersonalBook::Load() {
  if (path_.empty()) return absl::OkStatus();
  if (access(path_.c_str(), F_OK) != 0 && errno == ENOENT) {
    return access(FolderOf(path_).c_str(), W_OK) == 0 ? absl::OkStatus() : FileError(path_);
  }
  BRETT_ASSIGN_OR_RETURN(const std::string bytes, ReadFile(path_, kMaxBookBytes));
  absl::StatusOr<Entries> entries = ReadBook(bytes);
  if (!entries.ok()) return WithContext(path_, entries.status());
  const Lock lock(mutex_);
  entries_ = *std::move(entries);
  return absl::OkStatus();
}

std::optional<PersonalBook::Entry> PersonalBook::Find(const std::string& key) const {
  const Lock lock(mutex_);
  const auto entry = entries_.find(key);
  return entry != entries_.end() ? std::optional(entry->second) : std::nullopt;
}

absl::Status PersonalBook::Learn(const std::vector<Lesson>& game) {
  // The file itself is replaced, so its folder carries the lock.

  const int folder_lock = path_.empty() ? -1 : open(FolderOf(path_).c_str(), O_RDONLY | O_CLOEXEC);
  const absl::Cleanup unlock = [folder_lock] {
    if (folder_lock >= 0) close(folder_lock);
  };
  if (folder_lock >= 0) flock(folder_lock, LOCK_EX);
  BRETT_RETURN_IF_ERROR(Load());

  Lock lock(mutex_);
  for (size_t ply = game.size(); ply-- > 0;) {
    const Lesson& lesson = game[ply];
    Entry& entry = entries_.try_emplace(lesson.key, lesson.entry).first->second;
    if (lesson.entry.depth > entry.depth) {
      // Only moves that were played have more behind them than the shallower search.
      std::erase_if(entry.scores,
                    [known = &entries_](const auto& move) { return !known->contains(move.first); });
      entry.depth = lesson.entry.depth;
      entry.ceiling = lesson.entry.ceiling;
    }
    ++entry.game_count;
    entry.scores.insert(lesson.entry.scores.begin(), lesson.entry.scores.end());
    for (auto& [move, score] : entry.scores) {
      const auto next = entries_.find(move);
      if (next != entries_.end()) score = 0 - next->second.Value();
    }
  }
  if (path_.empty()) return absl::OkStatus();
  const std::string text = BookText(entries_);
  lock.unlock();
  return WriteFile(path_, text);
}

}  // namespace brett::nboard
