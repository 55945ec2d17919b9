#pragma once

#include <array>
#include <vector>

#include "engine/hatt/rules/board_file.h"

namespace brett::hatt {

// A turn or reflection of the board that takes each colour's start and zones to another's.
struct Symmetry {
  std::vector<Field> fields;
  std::array<int, kColourCount> colours;
  bool reverses_circle = false;
};

// Tries the eight symmetries of a square on the fields' drawing positions. The identity comes
// first.
std::vector<Symmetry> FindSymmetries(const BoardPlan& plan);

}  // namespace brett::hatt
