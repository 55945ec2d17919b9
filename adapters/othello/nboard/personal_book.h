// What the adapter has learned from reviews of played games. docs/guis.md gives the file's layout.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "base/mutex.h"

namespace brett::nboard {

// Positions go by their canonical keys, and a move by the key of the position that it leads to, so
// reflections and transpositions count as one. Thread-safe.
class PersonalBook {
 public:
  // Scores are the mover's.
  struct Entry {
    int game_count = 0;
    int depth = 0;
    double ceiling = 0;  // No move that is not listed scored more.
    std::map<std::string, double> scores;

    double Value() const;
  };

  // A position of a game, and what its review found.
  struct Lesson {
    std::string key;
    Entry entry;
  };

  // With an empty path it keeps no file.
  explicit PersonalBook(std::string path) : path_(std::move(path)) {}

  // A missing file is an empty book, if it can be made.
  absl::Status Load();

  std::optional<Entry> Find(const std::string& key) const;

  // Adds a game, its first position first, and saves. What the end of the game showed flows back to
  // the moves that led there. Games that other processes have added meanwhile are kept.
  absl::Status Learn(const std::vector<Lesson>& game);

 private:
  using Entries = std::map<std::string, Entry>;

  const std::string path_;
  mutable Mutex mutex_;
  Entries entries_ ABSL_GUARDED_BY(mutex_);
};

}  // namespace brett::nboard
