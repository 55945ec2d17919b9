// Where stored games and series live.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "daemon/games/dice.h"
#include "engine/core/playthrough.h"

namespace brett::daemon {

// What every stored thing has.
struct Record {
  std::string name;
  int64_t serial = 0;   // Rises in the order of creation. The store sets it.
  int64_t version = 1;  // Rises with every change.
  std::chrono::system_clock::time_point create_time;
  std::chrono::system_clock::time_point update_time;
  std::string create_request_id;
  std::vector<std::string> recent_request_ids;  // Of later changes, oldest first.
};

struct Seat {
  std::string colour;
  std::string participant;
};

struct GameRecord : Record {
  static constexpr absl::string_view kKind = "game";
  static constexpr absl::string_view kNamePrefix = "games/";

  Position position;
  std::vector<Seat> seats;
  Dice dice;
  std::string series;  // The name of the series that it is a round of, if any.
};

// It holds no results: they are read from its games, so the two cannot disagree.
struct SeriesRecord : Record {
  static constexpr absl::string_view kKind = "series";
  static constexpr absl::string_view kNamePrefix = "series/";

  Position start;
  std::vector<Seat> seats;  // Of the first round.
  int round_count = 0;
  bool is_by_count = false;  // Otherwise by wins.
  std::optional<int64_t> seed;
  bool has_physical_die = false;
  std::vector<std::string> games;  // Of the rounds begun.
};

// Thread-safe. Each method is atomic, and gives NOT_FOUND for an unknown name.
template <class Kind>
class Shelf {
 public:
  virtual ~Shelf() = default;

  // Adds `record` and returns it, unless one has the same non-empty create_request_id: then
  // returns that one. RESOURCE_EXHAUSTED if there is no room.
  virtual absl::StatusOr<Kind> Create(Kind record) = 0;

  virtual absl::StatusOr<Kind> Get(const std::string& name) = 0;

  // Up to `count` records with serials above `after`, oldest first.
  virtual absl::StatusOr<std::vector<Kind>> List(int64_t after, int count) = 0;

  // These two act only if the stored record has `version`, and give ABORTED otherwise.
  virtual absl::Status Replace(const Kind& record, int64_t version) = 0;
  virtual absl::Status Delete(const std::string& name, int64_t version) = 0;
};

class Store {
 public:
  virtual ~Store() = default;
  virtual Shelf<GameRecord>& games() = 0;
  virtual Shelf<SeriesRecord>& series() = 0;
};

}  // namespace brett::daemon
