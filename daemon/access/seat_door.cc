#include "daemon/access/seat_door.h"

namespace brett::daemon {
namespace {

constexpr size_t kMaxExpectedNames = 100'000;

}  // namespace

absl::StatusOr<SeatDoor::Place> SeatDoor::Approach(const std::string& seat_name) {
  const Lock lock(mutex_);
  if (expected_.contains(seat_name)) return nullptr;
  if (stranger_count_ == kPlaceCount) {
    return WithDetail(
        absl::ResourceExhaustedError("too many seats' names are being tried; try again soon"),
        {.reason = "TOO_MANY_CALLS"});
  }
  ++stranger_count_;
  return Place(nullptr, [this](void* /*none*/) {
    const Lock leaving(mutex_);
    --stranger_count_;
  });
}

absl::StatusOr<Caller> SeatDoor::Identify(const std::string& seat_name) {
  const absl::StatusOr<GameRecord> game = games_.FindBySeat(seat_name);
  if (!game.ok() && !absl::IsNotFound(game.status())) return game.status();
  const Seat* const seat = game.ok() ? game->SeatNamed(seat_name) : nullptr;
  std::optional<Caller> caller = seat == nullptr ? std::nullopt : gate_.IdentifyOwner(game->owner);
  if (!caller) {
    const Lock lock(mutex_);
    expected_.erase(seat_name);
    return RecordNotFound(GameRecord::kKind, seat_name);
  }
  Expect(seat_name);
  caller->seat = {seat_name, game->name, seat->colour};
  return *std::move(caller);
}

void SeatDoor::Expect(const std::string& seat_name) {
  const Lock lock(mutex_);
  // Those in use come back with their next call.
  if (expected_.size() == kMaxExpectedNames) expected_.clear();
  expected_.insert(seat_name);
}

absl::Status ErrorForSeat(const absl::Status& status, const std::string& seat_name) {
  if (absl::IsNotFound(status)) return RecordNotFound(GameRecord::kKind, seat_name);
  return absl::IsDataLoss(status) ? StoreDamaged("the game cannot be read") : status;
}

}  // namespace brett::daemon
