#include "engine/lab/hatt/ending_solver.h"

#include <algorithm>
#include <cmath>
#include <iostream>

#include "base/files.h"
#include "engine/core/weights_file.h"
#include "engine/hatt/rules/moves.h"
#include "engine/lab/parallel.h"

namespace brett::lab {
namespace {

using hatt::Field;

constexpr double kEndingTolerance = 1e-6;

// Every position of the ending, with the positions that each roll can lead to.
class EndingGraph {
 public:
  EndingGraph(const hatt::Setup& setup, const hatt::EndingIndex& index)
      : setup_(setup), index_(index) {
    for (Field first = 0; first < index.field_count; ++first) {
      for (Field lone = 0; lone < index.field_count; ++lone) {
        Add({first}, lone, {});
        Add({first}, lone, hatt::Hats::One(index.strong));
      }
    }
    for (Field first = 0; first < index.field_count; ++first) {
      for (Field second = 0; second <= first; ++second) {
        for (Field lone = 0; lone < index.field_count; ++lone) Add({first, second}, lone, {});
      }
    }
  }

  int position_count() const { return static_cast<int>(places_.size()); }

  // Updates every value in place, and returns the largest change.
  float Sweep(std::vector<float>& values) const {
    float largest_change = 0;
    const int32_t* successor = successors_.data();
    const uint16_t* count = move_counts_.data();
    for (const int32_t place : places_) {
      const float sign = place % 2 == 0 ? 1 : -1;  // The weak side minimises.
      float sum = 0;
      for (int face = 0; face < hatt::kFaceCount; ++face) {
        float best = -1;
        for (const int32_t* end = successor + *count++; successor != end; ++successor) {
          best = std::max(best, sign * values[*successor]);
        }
        sum += best;
      }
      const float value = sign * sum / hatt::kFaceCount;
      largest_change =
          std::max(largest_change, std::abs(value - std::exchange(values[place], value)));
    }
    return largest_change;
  }

  // The two places after the table's own stand for finished games.
  int LossPlace() const { return index_.Size(); }
  int WinPlace() const { return index_.Size() + 1; }

 private:
  bool MayStand(int colour, Field field, bool is_tower) const {
    const auto& starts = setup_.board->plan().starts;
    return std::ranges::count(starts, field) == 0 || (starts[colour] == field && !is_tower);
  }

  int PlaceOf(const hatt::Position& position) const {
    if (position.IsOver()) return position.stacks[index_.weak].empty() ? WinPlace() : LossPlace();
    return *index_.Of(position, setup_.board->symmetries().front().fields);
  }

  void Add(std::initializer_list<Field> strong_fields, Field weak_field, hatt::Hats prisoner) {
    hatt::Position position;
    for (const Field field : strong_fields) {
      if (!MayStand(index_.strong, field, false)) return;
      position.stacks[index_.strong].Add(field);
    }
    if (!MayStand(index_.weak, weak_field, prisoner != hatt::Hats())) return;
    position.stacks[index_.weak].Add(weak_field, prisoner);

    for (const int mover : {index_.strong, index_.weak}) {
      position.mover = mover;
      places_.push_back(PlaceOf(position));
      for (position.die = 1; position.die <= hatt::kFaceCount; ++position.die) {
        const hatt::MoveList moves = LegalMoves(setup_, position);
        move_counts_.push_back(moves.size());
        for (const hatt::Move& move : moves) {
          hatt::Position after = position;
          MakeMove(setup_, after, move);
          successors_.push_back(PlaceOf(after));
        }
      }
    }
  }

  const hatt::Setup& setup_;
  const hatt::EndingIndex index_;
  std::vector<int32_t> places_;
  std::vector<uint16_t> move_counts_;  // For each place and face.
  std::vector<int32_t> successors_;
};

}  // namespace

SolvedEndings SolveEndings(const hatt::Setup& setup, int strong, int weak, double tolerance) {
  const hatt::EndingIndex index = {setup.board->field_count(), strong, weak};
  const EndingGraph graph(setup, index);
  SolvedEndings solved = {std::vector<float>(index.Size() + 2, 0.5F), graph.position_count(), 1};
  solved.values[graph.LossPlace()] = 0;
  solved.values[graph.WinPlace()] = 1;
  while (graph.Sweep(solved.values) >= tolerance) ++solved.sweep_count;
  solved.values.resize(index.Size());
  return solved;
}

absl::Status WriteEndings(const std::string& path, int thread_count) {
  std::array<SolvedEndings, hatt::kEndingKinds.size()> tables;
  RunOnThreads(thread_count, [&](int thread) {
    for (size_t i = thread; i < tables.size(); i += thread_count) {
      const hatt::EndingKind& kind = hatt::kEndingKinds[i];
      const hatt::Setup setup = {.colours = hatt::Only(kind.strong) | hatt::Only(kind.weak),
                                 .sweep = kind.sweep};
      tables[i] = SolveEndings(setup, kind.strong, kind.weak, kEndingTolerance);
    }
  });
  std::vector<uint16_t> all;
  for (const SolvedEndings& table : tables) {
    std::cout << table.position_count << " positions, " << table.sweep_count << " sweeps\n";
    for (const float value : table.values) all.push_back(std::lround(value * hatt::kEndingScale));
  }
  return WriteFile(path, PackWeights("hatt-endings", hatt::kEndingsFormatVersion,
                                     {reinterpret_cast<const char*>(all.data()), 2 * all.size()}));
}

}  // namespace brett::lab
