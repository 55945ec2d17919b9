#include "daemon/access/seat_door.h"

namespace brett::daemon {
namespace {

constexpr size_t kMaxExpectedNames = 100'000;
// All who give an unfamiliar name count as this caller. No token has the name.
constexpr const char* kStranger = "/";

}  // namespace

std::optional<SeatDoor::Place> SeatDoor::Take(const std::string& holder, int most) {
  const Lock lock(places_->mutex);
  if (places_->taken.HeldBy(holder) == most) return std::nullopt;
  places_->taken.Take(holder);
  return Place(nullptr, [places = places_, holder](void* /*none*/) {
    const Lock leaving(places->mutex);
    places->taken.Release(holder);
  });
}

absl::StatusOr<SeatDoor::Visit> SeatDoor::Approach(const std::string& seat_name) {
  Lock lock(mutex_);
  const auto known = owners_.find(seat_name);
  const std::string payer = known == owners_.end() ? kStranger : known->second;
  lock.unlock();
  if (const std::optional<Caller> owner = gate_.IdentifyOwner(payer)) {
    BRETT_RETURN_IF_ERROR(gate_.Charge(*owner, /*is_by_seat=*/true));
    return Visit{seat_name, payer, nullptr, /*is_charged=*/true};
  }
  if (std::optional<Place> place = Take(kStranger, kPlaceCount))
    return Visit{seat_name, kStranger, *std::move(place)};
  return WithDetail(
      absl::ResourceExhaustedError("too many seats' names are being tried; try again soon"),
      {.reason = "TOO_MANY_CALLS"});
}

absl::StatusOr<Caller> SeatDoor::Admit(const Visit& visit) {
  const std::string& name = visit.seat_name;
  const absl::StatusOr<GameRecord> game = games_.FindBySeat(name);
  if (!game.ok() && !absl::IsNotFound(game.status())) return game.status();
  const Seat* const seat = game.ok() ? game->SeatNamed(name) : nullptr;
  std::optional<Caller> caller = seat == nullptr ? std::nullopt : gate_.IdentifyOwner(game->owner);
  if (!caller) {
    const Lock lock(mutex_);
    owners_.erase(name);
    return RecordNotFound(GameRecord::kKind, name);
  }
  Expect(name, game->owner);
  if (!visit.is_charged) BRETT_RETURN_IF_ERROR(gate_.Charge(*caller, /*is_by_seat=*/true));
  caller->seat = {name, game->name, seat->colour};
  return *std::move(caller);
}

void SeatDoor::Expect(const std::string& seat_name, const std::string& owner) {
  const Lock lock(mutex_);
  // Those in use come back with their next call.
  if (owners_.size() == kMaxExpectedNames) owners_.clear();
  owners_.try_emplace(seat_name, owner);
}

absl::StatusOr<SeatDoor::Place> SeatDoor::TakeWatch(const std::string& seat_name) {
  if (std::optional<Place> place = Take(seat_name, kWatchesPerSeat)) return *std::move(place);
  return WithDetail(absl::ResourceExhaustedError(
                        absl::StrCat("a seat may have ", kWatchesPerSeat, " watches at once")),
                    {.reason = "TOO_MANY_WATCHERS"});
}

absl::Status ErrorForSeat(const absl::Status& status, const std::string& seat_name) {
  if (absl::IsNotFound(status)) return RecordNotFound(GameRecord::kKind, seat_name);
  if (!IsStoreFault(status)) return status;
  return WithDetail(absl::Status(status.code(), "the store cannot serve this game just now"),
                    DetailOf(status));
}

}  // namespace brett::daemon
