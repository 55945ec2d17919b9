#include "engine/hatt/training/ending_solver.h"

#include <algorithm>
#include <cmath>

#include "engine/hatt/training/value_iteration.h"
#include "engine/support/parallel.h"
#include "engine/support/weights_file.h"

namespace brett::hatt {

SolvedEndings SolveEndings(const Setup& setup, int strong, int weak, double tolerance) {
  const EndingIndex index = {setup.board->field_count(), strong, weak};
  std::vector<float> values(index.Size() + 1, 0.5F);
  ValueIteration iteration(setup, values, [&](const Position& position) {
    return *index.Of(position, setup.board->symmetries().front().fields);
  });
  const auto add = [&](std::initializer_list<Field> strong_fields, Field weak_field,
                       Hats prisoner) {
    Position position;
    for (const Field field : strong_fields) position.stacks[strong].Add(field);
    position.stacks[weak].Add(weak_field, prisoner);
    if (!StartFieldsAreKept(setup, position)) return;
    for (const int mover : {strong, weak}) {
      position.mover = mover;
      iteration.Add(position);
    }
  };
  for (Field first = 0; first < index.field_count; ++first) {
    for (Field lone = 0; lone < index.field_count; ++lone) {
      add({first}, lone, {});
      add({first}, lone, Hats::One(strong));
      for (Field second = 0; second <= first; ++second) add({first, second}, lone, {});
    }
  }
  const int sweep_count = iteration.Solve(tolerance);
  values.pop_back();
  // The weak side moves at the odd places, and the file speaks for the strong one.
  for (size_t place = 1; place < values.size(); place += 2) values[place] = 1 - values[place];
  return {std::move(values), iteration.position_count(), sweep_count};
}

absl::Status WriteEndings(const std::string& path, int thread_count, std::ostream& out) {
  std::array<SolvedEndings, kEndingKinds.size()> tables;
  ForEachOnThreads(tables.size(), thread_count, [&](size_t i) {
    const EndingKind& kind = kEndingKinds[i];
    const Setup setup = {.colours = Only(kind.strong) | Only(kind.weak), .sweep = kind.sweep};
    tables[i] = SolveEndings(setup, kind.strong, kind.weak, 1e-6);
  });
  std::vector<uint16_t> all;
  for (const SolvedEndings& table : tables) {
    out << table.position_count << " positions, " << table.sweep_count << " sweeps\n";
    for (const float value : table.values) all.push_back(std::lround(value * kEndingScale));
  }
  return WriteFile(path, PackWeights("hatt-endings", kEndingsFormatVersion,
                                     {reinterpret_cast<const char*>(all.data()), 2 * all.size()}));
}

}  // namespace brett::hatt
