// A board with every route worked out in advance, so that play only looks things up.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "engine/hatt/rules/board_file.h"
#include "engine/hatt/rules/symmetry.h"

namespace brett::hatt {

inline constexpr int kFaceCount = 6;
inline constexpr int kMaxRoutesPerRoll = 64;

// A bit for each field.
using FieldSet = __uint128_t;
constexpr FieldSet Just(Field field) { return FieldSet{1} << field; }
constexpr bool Holds(FieldSet fields, Field field) {
  return static_cast<uint64_t>(fields >> field) % 2 == 1;
}

// A bit for each face of the die; bit 0 is a one.
using FaceSet = uint8_t;

struct Route {
  FieldSet entered;  // Every field that it steps on.
  std::array<uint8_t, kFaceCount> steps;
  uint8_t to;
  int8_t home_of;    // The colour on whose start field it ends, or kNoColour.
  int8_t direction;  // +1 or -1 if it runs along the circle all the way; otherwise 0.
  bool has_twin;     // Another route of its length joins the same two fields.
};

// Immutable once made.
class Board {
 public:
  // What a pile on one field can do with its next roll.
  struct Reach {
    std::array<FieldSet, kFaceCount> ends;  // For each face, where it can land, start fields apart.
    FieldSet any_end;
    std::array<FaceSet, kColourCount> to_zone;  // The faces that reach each colour's zones.
    FieldSet within_9;                          // The fields at most this many steps away.
    FieldSet within_12;
    std::array<uint8_t, kColourCount> zone_distance;  // To each colour's nearest zone.
  };

  // Refuses a board on which a player could be left without a move.
  static absl::StatusOr<std::shared_ptr<const Board>> Parse(absl::string_view file);
  static const std::shared_ptr<const Board>& Standard();

  const BoardPlan& plan() const { return plan_; }
  int field_count() const { return static_cast<int>(plan_.fields.size()); }
  // Equal for files that describe the same board in the same order.
  uint64_t fingerprint() const { return fingerprint_; }
  const std::vector<Symmetry>& symmetries() const { return symmetries_; }

  // Those that end on one field stand together.
  std::span<const Route> Routes(Field from, int die) const {
    const size_t index = from * kFaceCount + die - 1;
    return {routes_.data() + first_route_[index], routes_.data() + first_route_[index + 1]};
  }

  const Reach& ReachOf(Field from) const { return reach_[from]; }

  // For each field, the faces with which a pile of `colour` on `from` takes what stands there.
  const std::array<FaceSet, kMaxFields>& Strikes(int colour, Field from, bool sweep) const {
    return strikes_[from][sweep ? colour + 1 : 0];
  }

  // In steps, by a way that leads through no start field.
  int Distance(Field from, Field to) const { return distances_[from][to]; }
  const std::array<uint8_t, kMaxFields>& DistancesFrom(Field from) const {
    return distances_[from];
  }

  // Where a pile of `colour` cannot be taken: its zones and its start field.
  FieldSet Shelters(int colour) const { return shelters_[colour]; }

 private:
  explicit Board(BoardPlan plan);
  int HomeOf(Field field) const;
  int CircleDirection(Field from, Field to) const;
  absl::Status MeasureDistances();
  absl::Status AddRoutes(Field from, int die);
  void Extend(Field from, Route route, int length, int die, int& effort_left);
  void NoteReach(Field from, int die);

  BoardPlan plan_;
  uint64_t fingerprint_;
  std::vector<Symmetry> symmetries_;
  std::vector<std::vector<Field>> neighbours_;
  std::vector<Route> routes_;
  std::vector<uint32_t> first_route_ = {0};
  std::vector<Reach> reach_;
  // Without sweep, and then with it for each colour: a sweep may go on to one's own start field.
  std::vector<std::array<std::array<FaceSet, kMaxFields>, 1 + kColourCount>> strikes_;
  std::vector<std::array<uint8_t, kMaxFields>> distances_;
  std::array<FieldSet, kColourCount> shelters_{};
};

}  // namespace brett::hatt
