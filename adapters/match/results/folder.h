// A match on disk. games.jsonl is the truth; the other results are made from it.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "adapters/match/results/standings.h"

namespace brett::match {

using OnGame = std::function<absl::Status(const PlayedGame&)>;

absl::StatusOr<Plan> ReadPlan(const std::string& folder);

// Reads the games one at a time, and returns how many bytes they take. A last line that a crash cut
// short is left out. Refuses a game that is not the plan's or comes twice.
absl::StatusOr<int64_t> ReadGames(const std::string& folder, const Plan& plan,
                                  const OnGame& on_game);

// A folder being played into. For one thread at a time.
class Folder {
 public:
  // Creates or resumes it, and calls `on_game` with each game that it holds. Refuses a folder that
  // has another plan, or that another process is playing into.
  static absl::StatusOr<std::unique_ptr<Folder>> Open(const std::string& path, const Plan& plan,
                                                      const OnGame& on_game);
  ~Folder();

  absl::Status Append(const PlayedGame& game);
  // Redraws the plot, and makes sure that the games are on the disk.
  absl::Status Save(const Standings& standings) const;

  std::string PathOf(const std::string& name) const { return path_ + "/" + name; }

 private:
  explicit Folder(std::string path) : path_(std::move(path)) {}
  absl::Status AdoptPlan(const Plan& plan) const;
  absl::Status AppendGgf(const PlayedGame& game) const;

  const std::string path_;
  int games_file_ = -1;
  int ggf_file_ = -1;
};

}  // namespace brett::match
