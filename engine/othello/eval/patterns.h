// The groups of squares that the evaluation looks at.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>
#include <tuple>

#include "engine/othello/board.h"

namespace brett::othello {

// A square's state in a disc pattern: 0 if empty, 1 for the mover's disc, 2 for the opponent's.
inline constexpr int kDiscStates = 3;
// In an access pattern, an empty square counts 1 if the mover can play there, and 2 more if the
// opponent can. The mover's disc is 4, and the opponent's 5.
inline constexpr int kAccessStates = 6;

// Every reflection of a shape shares one table, which has a row for each way to fill the shape. The
// states of its squares, read as the digits of a number, are the pattern's code.
struct Shape {
  int state_count;
  std::string_view names;

  constexpr int size() const { return static_cast<int>(names.size()) / 2; }
  constexpr Square At(int digit, int symmetry = 0) const {
    const std::string_view name = names.substr(static_cast<size_t>(digit) * 2);
    return Reflect((name[1] - '1') * 8 + (name[0] - 'a'), symmetry);
  }
  constexpr Bitboard Cover(int symmetry) const {
    Bitboard squares = 0;
    for (int digit = 0; digit < size(); ++digit) squares |= Bit(At(digit, symmetry));
    return squares;
  }
  constexpr int PlaceValue(int digit) const {
    int value = 1;
    for (; digit > 0; --digit) value *= state_count;
    return value;
  }
  constexpr int RowCount() const { return PlaceValue(size()); }
};

// New shapes go last, so that older weights can be padded with zeros.
inline constexpr auto kShapes = std::to_array<Shape>({
    {kDiscStates, "a1b1c1a2b2c2a3b3c3"},
    {kDiscStates, "a1b1c1d1e1f1g1h1b2g2"},
    {kDiscStates, "a1b1c1d1e1a2b2c2d2e2"},
    {kDiscStates, "a2b2c2d2e2f2g2h2"},
    {kDiscStates, "a3b3c3d3e3f3g3h3"},
    {kDiscStates, "a4b4c4d4e4f4g4h4"},
    {kDiscStates, "a1b2c3d4e5f6g7h8"},
    {kAccessStates, "a1b1c1a2b2c2"},
    {kAccessStates, "b1c1d1e1f1g1"},
    {kAccessStates, "b2c2d2e2f2g2"},
    {kDiscStates, "b1c2d3e4f5g6h7"},
    {kDiscStates, "c1d2e3f4g5h6"},
    {kDiscStates, "d1e2f3g4h5"},
    {kDiscStates, "a1b1c1d1a2b2c2a3b3a4"},
    {kDiscStates, "b2c2d2b3c3d3b4c4d4"},
});

inline constexpr int kCornerCount = 4;

// The part of the board that a pattern is nearest to. Corners are numbered round the board from a1,
// and a side or a long diagonal has the number of the corner where it begins.
struct Zone {
  enum class Kind : uint8_t { kCorner, kSide, kDiagonal };
  Kind kind;
  int number;

  // Its place in kZones.
  constexpr int index() const { return static_cast<int>(kind) * kCornerCount + number; }
  bool operator==(const Zone&) const = default;
};

inline constexpr auto kZones = [] {
  std::array<Zone, 2 * kCornerCount + 2> zones{};
  for (int i = 0; i < std::ssize(zones); ++i) {
    zones[i] = {static_cast<Zone::Kind>(i / kCornerCount), i % kCornerCount};
  }
  return zones;
}();

// The places in kZones of the zones that meet in a corner.
constexpr std::array<int, 4> ZonesAt(int corner) {
  return {corner, kCornerCount + corner, kCornerCount + (corner + 3) % kCornerCount,
          2 * kCornerCount + corner % 2};
}

// Goes by the side of the board's centre on which the squares' own centre lies.
constexpr Zone ZoneOf(Bitboard squares) {
  int east = 0;
  int south = 0;
  for (const Square square : Squares(squares)) {
    east += 2 * (square % 8) - 7;
    south += 2 * (square / 8) - 7;
  }
  if (east == 0 && south == 0) return {Zone::Kind::kDiagonal, (squares & Bit(0)) != 0 ? 0 : 1};
  if (east == 0) return {Zone::Kind::kSide, south < 0 ? 0 : 2};
  if (south == 0) return {Zone::Kind::kSide, east > 0 ? 1 : 3};
  return {Zone::Kind::kCorner, south < 0 ? (east < 0 ? 0 : 1) : (east > 0 ? 2 : 3)};
}

// One shape in one place on the board.
struct Pattern {
  Shape shape;
  int symmetry;
  int first_row;
  Zone zone;
};

template <class Visit>
constexpr void ForEachPattern(int state_count, Visit visit) {
  int first_row = 0;
  for (const Shape& shape : kShapes) {
    for (int symmetry = 0; symmetry < kSymmetryCount; ++symmetry) {
      int first = 0;
      while (shape.Cover(first) != shape.Cover(symmetry)) ++first;
      if (first == symmetry && shape.state_count == state_count) {
        visit(Pattern{shape, symmetry, first_row, ZoneOf(shape.Cover(symmetry))});
      }
    }
    first_row += shape.RowCount();
  }
}

template <int kStates>
inline constexpr int kPatternCount = [] {
  int count = 0;
  ForEachPattern(kStates, [&](const Pattern&) { ++count; });
  return count;
}();

// In the order of kZones.
template <int kStates>
inline constexpr auto kPatterns = [] {
  std::array<Pattern, kPatternCount<kStates>> patterns{};
  ForEachPattern(kStates,
                 [&, count = 0](const Pattern& pattern) mutable { patterns[count++] = pattern; });
  std::ranges::sort(patterns, {}, [](const Pattern& pattern) {
    return std::tuple(pattern.zone.index(), pattern.first_row, pattern.symmetry);
  });
  return patterns;
}();

// Where the patterns of one kind of zone begin in kPatterns, and how many each such zone has.
template <int kStates, Zone::Kind kKind>
inline constexpr int kFirstPatternOf = std::ranges::count_if(
    kPatterns<kStates>, [](const Pattern& pattern) { return pattern.zone.kind < kKind; });
template <int kStates, Zone::Kind kKind>
inline constexpr int kPatternsPerZone =
    std::ranges::count(kPatterns<kStates>, Zone{kKind, 0}, &Pattern::zone);

// The rows of the first so many shapes.
constexpr int RowCountOf(int shape_count) {
  int count = 0;
  for (int shape = 0; shape < shape_count; ++shape) count += kShapes[shape].RowCount();
  return count;
}

// The code of each pattern of one kind, padded to whole vector registers.
template <int kStates>
struct alignas(32) Codes : std::array<uint16_t, (kPatternCount<kStates> + 15) / 16 * 16> {};

// For each row of the board and each set of squares in it, the codes of a board on which just those
// squares have the state 1.
template <int kStates>
using CodesByRow = std::array<std::array<Codes<kStates>, 256>, 8>;
extern const CodesByRow<kDiscStates> kDiscCodesByRow;
extern const CodesByRow<kAccessStates> kAccessCodesByRow;

}  // namespace brett::othello
