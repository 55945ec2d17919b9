// Where stored games live.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "daemon/games/dice.h"
#include "engine/core/playthrough.h"

namespace brett::daemon {

struct Seat {
  std::string colour;
  std::string participant;
};

struct GameRecord {
  std::string name;
  int64_t serial = 0;   // Rises in the order of creation. The store sets it.
  int64_t version = 1;  // Rises with every change.
  Position position;
  std::vector<Seat> seats;
  Dice dice;
  std::chrono::system_clock::time_point create_time;
  std::chrono::system_clock::time_point update_time;
  std::string create_request_id;
  std::vector<std::string> recent_request_ids;  // Of later changes, oldest first.
};

// Thread-safe. Each method is atomic, and gives NOT_FOUND for an unknown name.
class GameStore {
 public:
  virtual ~GameStore() = default;

  // Adds `game` and returns it, unless a game has the same non-empty create_request_id: then
  // returns that one. RESOURCE_EXHAUSTED if there is no room.
  virtual absl::StatusOr<GameRecord> Create(GameRecord game) = 0;

  virtual absl::StatusOr<GameRecord> Get(const std::string& name) = 0;

  // Up to `count` games with serials above `after`, oldest first.
  virtual absl::StatusOr<std::vector<GameRecord>> List(int64_t after, int count) = 0;

  // These two act only if the stored game has `version`, and give ABORTED otherwise.
  virtual absl::Status Replace(const GameRecord& game, int64_t version) = 0;
  virtual absl::Status Delete(const std::string& name, int64_t version) = 0;
};

}  // namespace brett::daemon
