// Series: an agreed number of rounds, with the colours going round and the results summed.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "daemon/games/game_host.h"

namespace brett::daemon {

struct NewSeries {
  NewGame game;  // What each round is; its id is the series', and its seats are those of the first.
  int round_count = 0;
  std::optional<bool> is_by_count;  // If absent, by count where the game has one.
};

struct HostedSeries {
  struct Round {
    std::string game_name;
    std::vector<Seat> seats;
    std::optional<Outcome> outcome;
  };

  SeriesRecord record;
  std::vector<Round> rounds;
  std::vector<double> totals;        // For each of the record's seats.
  std::vector<std::string> winners;  // Empty until the last round is over.
};

// Thread-safe. An error changes nothing.
class SeriesHost {
 public:
  SeriesHost(const Registry& registry, Store& store, GameHost& games)
      : registry_(registry), store_(store), games_(games) {}

  absl::StatusOr<HostedSeries> Create(const NewSeries& request);
  absl::StatusOr<HostedSeries> Get(const std::string& name, const std::string& owner = "");
  absl::StatusOr<Page<HostedSeries>> List(const PageRequest& page);
  // Its games go with it. If `may_go` objects to one, or cannot judge it, nothing is done.
  absl::Status Delete(const Change& change,
                      const std::function<bool(const GameRecord&)>& may_go = nullptr);

  // Returns the new round's game; for a repeated request, the latest round's.
  absl::StatusOr<HostedGame> StartRound(const Change& change, const Quota& quota = {});

  // GameHost::Share, where a series' name stands for its latest round, and a name that has passed
  // on from a round is revoked where it is now.
  absl::StatusOr<HostedGame> Share(const Change& change, const std::string& colour, bool is_shared);

 private:
  absl::StatusOr<HostedGame> GetRound(const SeriesRecord& series, const std::string& name);
  absl::StatusOr<HostedSeries> Load(SeriesRecord record);
  // The latest round, if there is one. An error unless another is due.
  absl::StatusOr<std::optional<GameRecord>> RoundToFollow(const SeriesRecord& series);
  absl::StatusOr<HostedGame> ShareLatestRound(const Change& change, const std::string& colour,
                                              bool is_shared);
  absl::Status RevokeInLatestRound(const GameRecord& round, const Seat* seat);

  const Registry& registry_;
  Store& store_;
  GameHost& games_;
};

}  // namespace brett::daemon
