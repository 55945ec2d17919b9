// Lets in callers who have only a seat's name, and slows down those who guess.
#pragma once

#include <memory>
#include <string>
#include <unordered_map>

#include "base/mutex.h"
#include "daemon/access/gate.h"
#include "daemon/games/game_host.h"

namespace brett::daemon {

// Thread-safe. A name that has not been seen to work needs one of a few places to be tried in, and
// a wrong one keeps its place for a while. So few guesses reach the store, and none delays a seat
// that is in use.
class SeatDoor {
 public:
  static constexpr int kPlaceCount = 64;
  static constexpr int kWatchesPerSeat = 32;
  static constexpr Duration kWrongNamePause = std::chrono::milliseconds(250);

  // It lasts until the last copy goes, which may be after the door does.
  using Place = std::shared_ptr<void>;

  // A call whose seat has yet to be looked up.
  struct Visit {
    std::string seat_name;
    std::string payer;  // Whose share of threads the lookup takes.
    Place place;
    bool is_charged = false;
  };

  SeatDoor(Gate& gate, GameHost& games) : gate_(gate), games_(games) {}

  // Never waits.
  absl::StatusOr<Visit> Approach(const std::string& seat_name);
  // Asks the store. After NOT_FOUND, keep the visit and the answer for kWrongNamePause.
  absl::StatusOr<Caller> Admit(const Visit& visit);
  // For a name that is known to work.
  void Expect(const std::string& seat_name, const std::string& owner);
  // So that no seat takes all its owner's watches.
  absl::StatusOr<Place> TakeWatch(const std::string& seat_name);

 private:
  struct Places {
    Mutex mutex;
    FairShare taken ABSL_GUARDED_BY(mutex);
  };

  // None if `holder` has `most` already.
  std::optional<Place> Take(const std::string& holder, int most);

  Gate& gate_;
  GameHost& games_;
  const std::shared_ptr<Places> places_ = std::make_shared<Places>();
  Mutex mutex_;
  std::unordered_map<std::string, std::string> owners_ ABSL_GUARDED_BY(mutex_);  // By seat.
};

// An error as a seat may see it: with no name but its own, and nothing about the store.
absl::Status ErrorForSeat(const absl::Status& status, const std::string& seat_name);

}  // namespace brett::daemon
