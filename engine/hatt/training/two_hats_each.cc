#include "engine/hatt/training/two_hats_each.h"

#include <algorithm>
#include <cstring>
#include <filesystem>

#include "engine/hatt/rules/moves.h"
#include "engine/hatt/training/value_iteration.h"
#include "engine/support/weights_file.h"

namespace brett::hatt {
namespace {

constexpr absl::string_view kTableName = "hatt-two-each";
constexpr int kTableVersion = 1;

// The table shows every position with red to move.
constexpr std::array<int, 2> kSides = {0, 2};

// A hat's whereabouts are one of these, or a field that is numbered on from them. The opponent's
// piles are in the order of their fields.
enum Whereabouts { kOut, kUnderOwn, kUnderFirst, kUnderSecond, kFirstField };

int PairOf(const std::array<int, 2>& hats) {
  const auto [low, high] = std::minmax(hats[0], hats[1]);
  return high * (high + 1) / 2 + low;
}

// Where the hats of `colour` are, in the image of the position under `symmetry`.
int PairOf(const Position& position, int colour, const Symmetry& symmetry) {
  std::array<int, 2> hats = {kOut, kOut};
  int* next = hats.data();
  for (const Stack& stack : position.stacks[colour]) {
    *next++ = kFirstField + symmetry.fields[stack.field];
    if (stack.under.Of(colour) > 0) *next++ = kUnderOwn;
  }
  const Stacks& captors = position.stacks[colour ^ 2];
  const auto rank = [&](int i) {
    return std::pair(symmetry.fields[captors[i].field], captors[i].under.bits());
  };
  for (int i = 0; i < captors.size(); ++i) {
    const bool is_second = captors.size() == 2 && rank(i) > rank(1 - i);
    if (captors[i].under.Of(colour) > 0) *next++ = is_second ? kUnderSecond : kUnderFirst;
  }
  return PairOf(hats);
}

int HatsInTheGame(const Position& position) {
  int count = 0;
  for (const Stacks& stacks : position.stacks) {
    for (const Stack& stack : stacks) count += 1 + stack.under.Total();
  }
  return count;
}

}  // namespace

TwoHatsEach::TwoHatsEach(std::shared_ptr<const Board> board)
    : setup_{.board = std::move(board), .colours = 0b0101, .hats = 2} {
  for (int high = 0; high < kFirstField + setup_.board->field_count(); ++high) {
    for (int low = 0; low <= high; ++low) pairs_.push_back({low, high});
  }
  table_.resize(pairs_.size() * pairs_.size() + 1);
}

int TwoHatsEach::PlaceOf(const Position& position) const {
  int least = INT32_MAX;
  for (const Symmetry& symmetry : setup_.board->symmetries()) {
    if (symmetry.colours[position.mover] != kSides[0]) continue;
    least = std::min(least,
                     PairOf(position, position.mover, symmetry) * static_cast<int>(pairs_.size()) +
                         PairOf(position, position.mover ^ 2, symmetry));
  }
  return least;
}

std::optional<Position> TwoHatsEach::PositionAt(int mover_pair, int other_pair) const {
  const std::array hats = {pairs_[mover_pair], pairs_[other_pair]};
  Position position;
  for (int side = 0; side < 2; ++side) {
    if (hats[side][1] < kFirstField) return std::nullopt;
    for (const int hat : hats[side]) {
      if (hat >= kFirstField) position.stacks[kSides[side]].Add(hat - kFirstField);
    }
  }
  for (int side = 0; side < 2; ++side) {
    const int hat = hats[side][0];
    if (hat == kOut || hat >= kFirstField) continue;
    Stacks& above = position.stacks[kSides[hat == kUnderOwn ? side : 1 - side]];
    const int pile = hat == kUnderSecond ? 1 : 0;
    if (pile >= above.size()) return std::nullopt;
    above[pile].under += Hats::One(kSides[side]);
  }
  const int place = mover_pair * static_cast<int>(pairs_.size()) + other_pair;
  if (!StartFieldsAreKept(setup_, position) || PlaceOf(position) != place) return std::nullopt;
  return position;
}

TwoHatsEach TwoHatsEach::Solve(std::shared_ptr<const Board> board, double tolerance,
                               std::ostream& out) {
  TwoHatsEach game(std::move(board));
  const int pair_count = static_cast<int>(game.pairs_.size());
  for (int hat_count = 2; hat_count <= 4; ++hat_count) {
    ValueIteration iteration(game.setup_, game.table_,
                             [&](const Position& position) { return game.PlaceOf(position); });
    // In this order, the moves of one position after another lead into the same row of the table.
    for (int other = 0; other < pair_count; ++other) {
      for (int mover = 0; mover < pair_count; ++mover) {
        const std::optional<Position> position = game.PositionAt(mover, other);
        if (position && HatsInTheGame(*position) == hat_count) iteration.Add(*position);
      }
    }
    const int sweep_count = iteration.Solve(tolerance);
    out << hat_count << " hats: " << iteration.position_count()
        << " positions apart from symmetry, " << sweep_count << " sweeps" << std::endl;
  }
  return game;
}

absl::StatusOr<TwoHatsEach> TwoHatsEach::ReadOrSolve(const std::string& path, std::ostream& out) {
  if (std::error_code error; !std::filesystem::exists(path, error)) {
    TwoHatsEach game = Solve(Board::Standard(), 1e-5, out);
    const absl::string_view bytes(reinterpret_cast<const char*>(game.table_.data()),
                                  game.table_.size() * sizeof(float));
    BRETT_RETURN_IF_ERROR(WriteFile(path, PackWeights(kTableName, kTableVersion, bytes)));
    return game;
  }
  return ReadWeightsFile(path, [](const WeightsFile& file) -> absl::StatusOr<TwoHatsEach> {
    TwoHatsEach game(Board::Standard());
    BRETT_RETURN_IF_ERROR(
        file.Expect(kTableName, kTableVersion, game.table_.size() * sizeof(float)));
    std::memcpy(game.table_.data(), file.payload.data(), file.payload.size());
    return game;
  });
}

Shares TwoHatsEach::ChancesIn(const Position& position) const {
  if (position.IsOver()) return FinalShares(setup_, position);
  Shares chances{};
  chances[position.mover] = table_[PlaceOf(position)];
  chances[position.mover ^ 2] = 1 - chances[position.mover];
  return chances;
}

Position TwoHatsEach::Draw(Part part, Random& random) const {
  const int pair_count = static_cast<int>(pairs_.size());
  while (true) {
    const int place = random.Below(pair_count * pair_count);
    if ((Random(place).Next() % 2 == 0) != (part == Part::kTraining)) continue;
    const std::optional<Position> position = PositionAt(place / pair_count, place % pair_count);
    if (position && HatsInTheGame(*position) == 4) return *position;
  }
}

}  // namespace brett::hatt
