// Runs the network of weights.h on a position.
#pragma once

#include <algorithm>
#include <array>

#include "engine/othello/eval/weights.h"
#include "engine/othello/kernels/pattern_codes.h"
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

// Keeps the compiler from picking a vector apart in registers, which is slower than loading.
template <class T>
[[gnu::always_inline]] inline void KeepInMemory(T& value) {
  asm("" : "+m"(value));
}

// All that the network sees of a position: where its rows lie, in bytes from the first row. Those
// of the disc patterns come last, since whole vectors are written and theirs are not full.
struct alignas(64) Features {
  static constexpr int kFirstCount = kPatternCount<kAccessStates>;
  static constexpr int kFirstDiscs = kFirstCount + 2;
  std::array<uint32_t, kFirstDiscs + Codes<kDiscStates>().size()> offsets;
};

[[gnu::always_inline]] inline const Words* RowAt(const Weights& weights, uint32_t offset) {
  return reinterpret_cast<const Words*>(reinterpret_cast<const char*>(&weights.rows) + offset);
}

template <int kStates, size_t kBits>
[[gnu::always_inline]] inline void FindRows(const Planes<kBits>& planes, uint32_t* offsets) {
  static constexpr auto kFirstRows = [] {
    std::array<uint32_t, Codes<kStates>().size()> rows{};
    std::ranges::transform(kPatterns<kStates>, rows.begin(), &Pattern::first_row);
    return rows;
  }();
  Codes<kStates> codes = {};
  ReadCodes(planes, codes);
  for (size_t i = 0; i < codes.size(); ++i)
    offsets[i] = (kFirstRows[i] + codes[i]) * uint32_t{sizeof(Row)};
}

// `moves` and `replies` are the squares on which the mover and the opponent could play.
[[gnu::always_inline]] inline void ReadFeatures(Board board, Bitboard moves, Bitboard replies,
                                                Features& features) {
  uint32_t* const offsets = features.offsets.data();
  FindRows<kAccessStates>(Planes<3>{~board.Empties(), replies, board.opponent | moves}, offsets);
  offsets[Features::kFirstCount] =
      (kMoverMovesRow + std::min(Count(moves), kMostCountedMoves)) * sizeof(Row);
  offsets[Features::kFirstCount + 1] =
      (kOpponentMovesRow + std::min(Count(replies), kMostCountedMoves)) * sizeof(Row);
  FindRows<kDiscStates>(Planes<2>{board.opponent, board.mover}, offsets + Features::kFirstDiscs);
  KeepInMemory(features);
}

// Starts to fetch the rows of the tables that are too large to stay in the cache.
template <int kStates>
[[gnu::always_inline]] inline void FetchRows(const Weights& weights, const uint32_t* offsets) {
  static constexpr auto kIsLarge = [] {
    std::array<bool, kPatternCount<kStates>> is_large{};
    std::ranges::transform(kPatterns<kStates>, is_large.begin(), [](const Pattern& pattern) {
      return pattern.shape.RowCount() > 10'000;
    });
    return is_large;
  }();
#pragma GCC unroll 64
  for (int i = 0; i < kPatternCount<kStates>; ++i) {
    if (kIsLarge[i]) __builtin_prefetch(RowAt(weights, offsets[i]));
  }
}

[[gnu::always_inline]] inline void FetchRows(const Weights& weights, const Features& features) {
  FetchRows<kAccessStates>(weights, features.offsets.data());
  FetchRows<kDiscStates>(weights, features.offsets.data() + Features::kFirstDiscs);
}

inline constexpr int kRowVectors = kUnitCount / kShortsPerVector;
inline constexpr int kHiddenVectors = kHiddenCount / kIntsPerVector;

// Adds up whole cells, and their gates. The values are the difference, which saves unpacking them.
struct RowSum {
  std::array<Words, kRowVectors> cells = {};
  std::array<Shorts, kRowVectors> gates = {};

  [[gnu::always_inline]] RowSum(const Weights& weights, const Features& features) {
    constexpr int kStep = 4;
    static_assert(kRowsPerPosition % kStep == 0);
#pragma GCC unroll 1  // Unrolled, the sums would be reordered and spill out of the registers.
    for (int i = 0; i < kRowsPerPosition; i += kStep) {
      const uint32_t* const offsets = &features.offsets[i];
      Add(RowAt(weights, offsets[0]), RowAt(weights, offsets[1]));
      Add(RowAt(weights, offsets[2]), RowAt(weights, offsets[3]));
    }
  }

  [[gnu::always_inline]] void Add(const Words* a, const Words* b) {
#pragma GCC unroll 4
    for (int v = 0; v < kRowVectors; ++v) {
      cells[v] += a[v] + b[v];
      gates[v] += (reinterpret_cast<Shorts>(a[v]) >> 8) + (reinterpret_cast<Shorts>(b[v]) >> 8);
    }
  }

  [[gnu::always_inline]] Shorts Values(int v) const {
    constexpr uint16_t kZeros = kRowsPerPosition * Cell::kZero;
    return reinterpret_cast<Shorts>(cells[v] - (reinterpret_cast<Words>(gates[v]) << 8) - kZeros);
  }
};

// Shifts the numbers up, and cuts off those that would overflow.
template <int kShift>
[[gnu::always_inline]] inline Shorts Magnified(Shorts numbers, bool is_signed) {
  const Shorts most = Shorts{} + int16_t{INT16_MAX >> kShift};
  const Shorts least = is_signed ? -most : Shorts{};
  numbers = numbers > least ? numbers : least;
  numbers = numbers < most ? numbers : most;
  return reinterpret_cast<Shorts>(reinterpret_cast<Words>(numbers) << kShift);
}

// What the units give, two numbers to a lane.
using UnitPairs = std::array<Ints, kRowVectors>;

[[gnu::always_inline]] inline void RunUnits(const Weights& weights, const Head& head,
                                            const Features& features, UnitPairs& unit_pairs) {
  // Together, these bring a product to the units' scale.
  constexpr int kValueShift = 2;
  constexpr int kGateShift = 15 + kUnitBits - 2 * kRowBits - kValueShift;
  const RowSum rows(weights, features);
#pragma GCC unroll 4
  for (int v = 0; v < kRowVectors; ++v) {
    const Shorts values = rows.Values(v) + Vectors(head.value_bias)[v];
    const Shorts gates = rows.gates[v] + Vectors(head.gate_bias)[v];
    unit_pairs[v] = reinterpret_cast<Ints>(
        MultiplyFractions(Magnified<kValueShift>(values, /*is_signed=*/false),
                          Magnified<kGateShift>(gates, /*is_signed=*/true)));
  }
  KeepInMemory(unit_pairs);
}

using HiddenUnits = std::array<Ints, kHiddenVectors>;

[[gnu::always_inline]] inline int32_t RunOutput(const Output& output, const UnitPairs& unit_pairs,
                                                const HiddenUnits& hidden) {
  Ints total = {};
#pragma GCC unroll 4
  for (int v = 0; v < kRowVectors; ++v) {
    total += MultiplyPairs(reinterpret_cast<Shorts>(unit_pairs[v]), Vectors(output.from_units)[v]);
  }
#pragma GCC unroll 4
  for (int v = 0; v < kHiddenVectors; ++v) total += hidden[v] * Vectors(output.from_hidden)[v];
  return SumOfLanes(total) + output.bias;
}

// For a mover who has a move. Never reaches a wipe-out's score, so that a real one is preferred.
[[gnu::always_inline]] inline Assessment RunHead(const Head& head, const UnitPairs& unit_pairs) {
  HiddenUnits hidden;
#pragma GCC unroll 4
  for (int v = 0; v < kHiddenVectors; ++v) {
    std::array<Ints, 4> parts = {Vectors(head.hidden_bias)[v]};
#pragma GCC unroll 16
    for (int pair = 0; pair < kUnitCount / 2; ++pair) {
      const Ints everywhere = Ints{} + unit_pairs[pair / kIntsPerVector][pair % kIntsPerVector];
      parts[pair % 4] +=
          MultiplyPairs(reinterpret_cast<Shorts>(everywhere), Vectors(head.hidden[pair])[v]);
    }
    const Ints sum = (parts[0] + parts[1]) + (parts[2] + parts[3]);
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
