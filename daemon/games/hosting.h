// Stored games, with all that happens to them unasked: AI seats play, flags fall, old games expire.
#pragma once

#include <mutex>
#include <optional>

#include "daemon/games/ai_seats.h"
#include "daemon/games/series_host.h"
#include "daemon/periodic.h"

namespace brett::daemon {

// Thread-safe. Any number of these may share a store.
class Hosting {
 public:
  struct Options {
    std::optional<Duration> expire_after;
    // Nothing else writes to the store, so no chore is needed until a game comes.
    bool is_store_private = false;
  };

  Hosting(const Registry& registry, Store& store, Suggester& suggester, Observer& observer,
          const Options& options, const TimeSource& time = kRealTime);

  GameHost& games() { return games_; }
  SeriesHost& series() { return series_; }
  size_t AiTurnCount() { return ai_seats_.TurnCount(); }

  // Ends the watches, and leaves the AI seats to other daemons. For one thread only.
  void Shutdown();

 private:
  void StartChores();
  // Each says whether more is due.
  absl::StatusOr<bool> CallFlags();
  absl::StatusOr<bool> Expire();
  absl::Status ExpireRow(const Row& row, WallTime cutoff);
  bool Report(absl::string_view chore, const absl::StatusOr<bool>& result);

  Store& store_;
  Observer& observer_;
  const Options options_;
  GameHost games_;
  SeriesHost series_;
  std::once_flag chores_started_;
  AiSeats ai_seats_;
  // A thread each, so that no flag waits for a purge.
  std::optional<Periodic> flags_;
  std::optional<Periodic> leases_;
  std::optional<Periodic> expiry_;
};

}  // namespace brett::daemon
