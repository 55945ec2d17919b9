// Runs the network of weights.h on a position.
#pragma once

#include <algorithm>
#include <array>

#include "engine/othello/eval/features.h"
#include "engine/othello/kernels/vectors.h"

BRETT_TARGET_BEGIN
namespace brett::othello::BRETT_TARGET {

// Aligned arrays as vectors.
template <size_t kSize>
const Shorts* Vectors(const std::array<int16_t, kSize>& numbers) {
  return reinterpret_cast<const Shorts*>(numbers.data());
}
template <size_t kSize>
const Ints* Vectors(const std::array<int32_t, kSize>& numbers) {
  return reinterpret_cast<const Ints*>(numbers.data());
}

inline constexpr int kRowVectors = kUnitCount / kShortsPerVector;
inline constexpr int kHiddenVectors = kHiddenCount / kIntsPerVector;
inline constexpr int kInputVectors = kInputCount / kShortsPerVector;

// Adds up whole cells, and their gates. The values are the difference, which saves unpacking them.
struct RowSum {
  std::array<Words, kRowVectors> cells;
  std::array<Shorts, kRowVectors> gates;

  [[gnu::always_inline]] void Add(const Words* row) {
#pragma GCC unroll 4
    for (int v = 0; v < kRowVectors; ++v) {
      cells[v] += row[v];
      gates[v] += reinterpret_cast<Shorts>(row[v]) >> 8;
    }
  }

  [[gnu::always_inline]] void Add(const RowSum& other) {
#pragma GCC unroll 4
    for (int v = 0; v < kRowVectors; ++v) {
      cells[v] += other.cells[v];
      gates[v] += other.gates[v];
    }
  }

  [[gnu::always_inline]] Shorts Values(int v, int row_count) const {
    const auto zeros = static_cast<uint16_t>(row_count * Cell::kZero);
    return reinterpret_cast<Shorts>(cells[v] - (reinterpret_cast<Words>(gates[v]) << 8) - zeros);
  }
};

using ZoneSums = std::array<RowSum, kZones.size()>;

// Adds up the rows of each zone of one kind, and adds those sums to the whole board's.
template <Zone::Kind kKind>
[[gnu::always_inline]] inline void SumZones(const Weights& weights, const Features& features,
                                            ZoneSums& zones, RowSum& board) {
  constexpr int kCount = std::ranges::count(kZones, kKind, &Zone::kind);
#pragma GCC unroll 1  // Unrolled, the sums would be reordered and spill out of the registers.
  for (int number = 0; number < kCount; ++number) {
    RowSum sum = {};
    Features::ForEachOfZone<kKind>(
        number, [&](int place) { sum.Add(RowAt(weights, features.offsets[place])); });
    zones[Zone{kKind, number}.index()] = sum;
    board.Add(sum);
  }
}

// Shifts the numbers up, and cuts off those that would overflow.
template <int kShift>
[[gnu::always_inline]] inline Shorts Magnified(Shorts numbers, bool is_signed) {
  const Shorts most = Shorts{} + int16_t{INT16_MAX >> kShift};
  const Shorts least = is_signed ? -most : Shorts{};
  numbers = numbers > least ? numbers : least;
  numbers = numbers < most ? numbers : most;
  return reinterpret_cast<Shorts>(reinterpret_cast<Words>(numbers) << kShift);
}

// What one vector of units gives for a sum of so many rows, with kBits bits for 1.0.
template <int kBits>
[[gnu::always_inline]] inline Words Fire(const RowSum& sum, int row_count, const Bias& bias,
                                         int v) {
  constexpr int kGateShift = 3;
  constexpr int kValueShift = 15 + kBits - 2 * kRowBits - kGateShift;
  const Shorts values = sum.Values(v, row_count) + Vectors(bias.values)[v];
  const Shorts gates = sum.gates[v] + Vectors(bias.gates)[v];
  return reinterpret_cast<Words>(
      MultiplyFractions(Magnified<kValueShift>(values, /*is_signed=*/false),
                        Magnified<kGateShift>(gates, /*is_signed=*/true)));
}

template <Zone::Kind kKind>
inline constexpr int kRowsPerZone =
    kPatternsPerZone<kAccessStates, kKind> + kPatternsPerZone<kDiscStates, kKind>;

// What the units give, two numbers to a lane.
using UnitPairs = std::array<Ints, kInputVectors>;

[[gnu::always_inline]] inline void RunUnits(const Weights& weights, const Head& head,
                                            const Features& features, UnitPairs& unit_pairs) {
  using enum Zone::Kind;
  constexpr int kRowsPerCorner =
      kRowsPerZone<kCorner> + 2 * kRowsPerZone<kSide> + kRowsPerZone<kDiagonal>;
  RowSum board = {};
  board.Add(RowAt(weights, features.offsets[Features::kFirstCount]));
  board.Add(RowAt(weights, features.offsets[Features::kFirstCount + 1]));

  ZoneSums zones;
  SumZones<kSide>(weights, features, zones, board);
  SumZones<kDiagonal>(weights, features, zones, board);
  SumZones<kCorner>(weights, features, zones, board);
  KeepInMemory(zones);

  std::array<Words, kRowVectors> corner_units = {};
#pragma GCC unroll 4
  for (int corner = 0; corner < kCornerCount; ++corner) {
    RowSum sum = {};
#pragma GCC unroll 4
    for (const int zone : ZonesAt(corner)) sum.Add(zones[zone]);
#pragma GCC unroll 4
    for (int v = 0; v < kRowVectors; ++v) {
      corner_units[v] += Fire<kCornerUnitBits>(sum, kRowsPerCorner, head.corner_bias, v);
    }
  }
#pragma GCC unroll 4
  for (int v = 0; v < kRowVectors; ++v) {
    unit_pairs[v] =
        reinterpret_cast<Ints>(Fire<kBoardUnitBits>(board, kRowsPerPosition, head.board_bias, v));
    unit_pairs[kRowVectors + v] = reinterpret_cast<Ints>(corner_units[v]);
  }
  KeepInMemory(unit_pairs);
}

using HiddenUnits = std::array<Ints, kHiddenVectors>;

[[gnu::always_inline]] inline int32_t RunOutput(const Output& output, const UnitPairs& unit_pairs,
                                                const HiddenUnits& hidden) {
  Ints total = {};
#pragma GCC unroll 8
  for (int v = 0; v < kInputVectors; ++v) {
    total += MultiplyPairs(reinterpret_cast<Shorts>(unit_pairs[v]), Vectors(output.from_units)[v]);
  }
#pragma GCC unroll 4
  for (int v = 0; v < kHiddenVectors; ++v) total += hidden[v] * Vectors(output.from_hidden)[v];
  return SumOfLanes(total) + output.bias;
}

// For a mover who has a move. Never reaches a wipe-out's score, so that a real one is preferred.
[[gnu::always_inline]] inline Assessment RunHead(const Head& head, const UnitPairs& unit_pairs) {
  HiddenUnits hidden = {};
  constexpr int kStep = 4;
#pragma GCC unroll 1  // Unrolled, the products would spill out of the registers.
  for (int first = 0; first < kInputCount / 2; first += kStep) {
    HiddenUnits parts = {};
#pragma GCC unroll 4
    for (int pair = first; pair < first + kStep; ++pair) {
      const Ints everywhere = Ints{} + reinterpret_cast<const int32_t*>(unit_pairs.data())[pair];
#pragma GCC unroll 4
      for (int v = 0; v < kHiddenVectors; ++v) {
        parts[v] +=
            MultiplyPairs(reinterpret_cast<Shorts>(everywhere), Vectors(head.hidden[pair])[v]);
      }
    }
#pragma GCC unroll 4
    for (int v = 0; v < kHiddenVectors; ++v) hidden[v] += parts[v];
  }
#pragma GCC unroll 4
  for (int v = 0; v < kHiddenVectors; ++v) {
    const Ints sum = hidden[v] + Vectors(head.hidden_bias)[v];
    hidden[v] = (sum > 0 ? sum : 0) >> kOutputWeightBits;
  }
  const Score score =
      RunOutput(head.score, unit_pairs, hidden) / (1 << (kSumBits - kOutputDiscBits - kDiscBits));
  const Doubt doubt = RunOutput(head.doubt, unit_pairs, hidden) >> (kSumBits - kDoubtBits);
  return {std::clamp(score, kDisc - kMaxScore, kMaxScore - kDisc),
          std::clamp(doubt, kUsualDoubt / 4, kUsualDoubt * 4)};
}

}  // namespace brett::othello::BRETT_TARGET
BRETT_TARGET_END
