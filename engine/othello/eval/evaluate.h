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

// All that the network sees of a position.
struct Features {
  Codes<kDiscStates> discs;
  Codes<kAccessStates> access;
  int move_count;
  int reply_count;
};

// `moves` and `replies` are the squares on which the mover and the opponent could play.
[[gnu::always_inline]] inline void ReadFeatures(Board board, Bitboard moves, Bitboard replies,
                                                Features& features) {
  features.discs = CodesOf<kDiscStates>(Planes<2>{board.opponent, board.mover});
  features.access =
      CodesOf<kAccessStates>(Planes<3>{~board.Empties(), replies, board.opponent | moves});
  features.move_count = std::min(Count(moves), kMostCountedMoves);
  features.reply_count = std::min(Count(replies), kMostCountedMoves);
  KeepInMemory(features);
}

// Calls `visit` with the first row of a table and a row within it, for each row that is selected.
template <class Visit>
[[gnu::always_inline]] inline void ForEachRow(const Features& features, Visit& visit) {
#pragma GCC unroll 32
  for (int i = 0; i < kPatternCount<kDiscStates>; ++i) {
    visit(kPatterns<kDiscStates>[i].first_row, features.discs[i]);
  }
#pragma GCC unroll 32
  for (int i = 0; i < kPatternCount<kAccessStates>; ++i) {
    visit(kPatterns<kAccessStates>[i].first_row, features.access[i]);
  }
  visit(kMoverMovesRow, features.move_count);
  visit(kOpponentMovesRow, features.reply_count);
}

inline constexpr int kRowVectors = kWidth / kShortsPerVector;
inline constexpr int kHiddenVectors = kHiddenCount / kIntsPerVector;

// Two sums take turns, so that their additions overlap.
struct RowSum {
  const Row* rows;
  std::array<Shorts, kRowVectors> sum = {};
  std::array<Shorts, kRowVectors> other_sum = {};

  [[gnu::always_inline]] void operator()(int first_row, size_t code) {
    const Row& row = (rows + first_row)[code];
#pragma GCC unroll 4
    for (int v = 0; v < kRowVectors; ++v) {
      const Shorts added = other_sum[v] + Widen(row.data() + ptrdiff_t{v} * kShortsPerVector);
      other_sum[v] = sum[v];
      sum[v] = added;
    }
  }
};

// The first layer's output, two numbers to a lane.
using InputPairs = std::array<Ints, kRowVectors>;

[[gnu::always_inline]] inline void RunFirstLayer(const Weights& weights, const Head& head,
                                                 const Features& features,
                                                 InputPairs& input_pairs) {
  RowSum rows = {weights.rows.data()};
  ForEachRow(features, rows);
#pragma GCC unroll 4
  for (int v = 0; v < kRowVectors; ++v) {
    const Shorts sum = rows.sum[v] + rows.other_sum[v] + Vectors(head.bias)[v];
    input_pairs[v] = reinterpret_cast<Ints>(sum > 0 ? sum : 0);
  }
  KeepInMemory(input_pairs);
}

// For a mover who has a move. Never reaches a wipe-out's score, so that a real one is preferred.
[[gnu::always_inline]] inline Score RunHead(const Head& head, const InputPairs& input_pairs) {
  Ints total = {};
#pragma GCC unroll 4
  for (int v = 0; v < kRowVectors; ++v) {
    total += MultiplyPairs(reinterpret_cast<Shorts>(input_pairs[v]), Vectors(head.direct)[v]);
  }
#pragma GCC unroll 4
  for (int v = 0; v < kHiddenVectors; ++v) {
    std::array<Ints, 4> parts = {Vectors(head.hidden_bias)[v]};
#pragma GCC unroll 16
    for (int pair = 0; pair < kWidth / 2; ++pair) {
      const Ints everywhere = Ints{} + input_pairs[pair / kIntsPerVector][pair % kIntsPerVector];
      parts[pair % 4] +=
          MultiplyPairs(reinterpret_cast<Shorts>(everywhere), Vectors(head.hidden[pair])[v]);
    }
    const Ints sum = (parts[0] + parts[1]) + (parts[2] + parts[3]);
    total += ((sum > 0 ? sum : 0) >> kOutputWeightBits) * Vectors(head.output)[v];
  }
  const Score score =
      (SumOfLanes(total) + head.output_bias) / (1 << (kSumBits - kOutputDiscBits - kDiscBits));
  return std::clamp(score, kDisc - kMaxScore, kMaxScore - kDisc);
}

}  // namespace brett::othello::BRETT_TARGET
BRETT_TARGET_END
