// Lets in callers who have only a seat's name, and slows down those who guess.
#pragma once

#include <memory>
#include <string>
#include <unordered_set>

#include "base/mutex.h"
#include "daemon/access/gate.h"
#include "daemon/games/game_host.h"

namespace brett::daemon {

// Thread-safe. A name that has not been seen to work needs one of a few places to be tried in, and
// a wrong one keeps its place for a while. So guesses are few, and delay no seat that is in use.
class SeatDoor {
 public:
  static constexpr int kPlaceCount = 64;
  static constexpr Duration kWrongNamePause = std::chrono::milliseconds(250);

  // Must go before the door does.
  using Place = std::shared_ptr<void>;

  SeatDoor(Gate& gate, GameHost& games) : gate_(gate), games_(games) {}

  // Never waits. After NOT_FOUND from Identify, keep the place and the answer for kWrongNamePause.
  absl::StatusOr<Place> Approach(const std::string& seat_name);
  // Asks the store.
  absl::StatusOr<Caller> Identify(const std::string& seat_name);
  // For a name that is known to work.
  void Expect(const std::string& seat_name);

 private:
  Gate& gate_;
  GameHost& games_;
  Mutex mutex_;
  std::unordered_set<std::string> expected_ ABSL_GUARDED_BY(mutex_);
  int stranger_count_ ABSL_GUARDED_BY(mutex_) = 0;
};

// An error as a seat may see it: with no name but its own.
absl::Status ErrorForSeat(const absl::Status& status, const std::string& seat_name);

}  // namespace brett::daemon
