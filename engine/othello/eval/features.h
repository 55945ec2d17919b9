// Finds the rows of weights.h that a position selects.
#pragma once

#include <algorithm>
#include <array>

#include "engine/othello/eval/weights.h"
#include "engine/othello/kernels/pattern_codes.h"
#include "engine/othello/kernels/vectors.h"

BRETT_TARGET_BEGIN
namespace brett::othello::BRETT_TARGET {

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

  // Calls `visit` with the place in `offsets` of each pattern of a zone.
  template <Zone::Kind kKind, class Visit>
  [[gnu::always_inline]] static void ForEachOfZone(int number, Visit visit) {
    constexpr int kAccess = kPatternsPerZone<kAccessStates, kKind>;
    constexpr int kDiscs = kPatternsPerZone<kDiscStates, kKind>;
#pragma GCC unroll 8
    for (int i = 0; i < kAccess; ++i) {
      visit(kFirstPatternOf<kAccessStates, kKind> + number * kAccess + i);
    }
#pragma GCC unroll 8
    for (int i = 0; i < kDiscs; ++i) {
      visit(kFirstDiscs + kFirstPatternOf<kDiscStates, kKind> + number * kDiscs + i);
    }
  }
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

}  // namespace brett::othello::BRETT_TARGET
BRETT_TARGET_END
