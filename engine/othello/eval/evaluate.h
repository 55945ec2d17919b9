// Keeps a position's features up to date, and sums their weights.
#pragma once

#include <algorithm>
#include <array>
#include <bit>

#include "engine/core/target.h"
#include "engine/othello/board.h"
#include "engine/othello/eval/patterns.h"
#include "engine/othello/eval/weights.h"
#include "engine/othello/score.h"

BRETT_TARGET_BEGIN
namespace brett::othello::BRETT_TARGET {

// Features as vectors, so that the compiler keeps them in registers.
using CodeVector = int16_t __attribute__((vector_size(BRETT_VECTOR_BYTES), may_alias));
inline constexpr int kCodeVectors = sizeof(Features) / sizeof(CodeVector);

inline const CodeVector* Vectors(const Features& features) {
  return reinterpret_cast<const CodeVector*>(features.codes.data());
}
inline CodeVector* Vectors(Features& features) {
  return reinterpret_cast<CodeVector*>(features.codes.data());
}

// The features of a board with the mover's discs on `squares` and nothing else.
inline Features SumOver(Bitboard squares) {
  Features sum{};
  for (const Square square : Squares(squares)) {
    for (int i = 0; i < kCodeVectors; ++i) Vectors(sum)[i] += Vectors(kSquareFeatures[square])[i];
  }
  return sum;
}

inline Features FeaturesOf(Board board) {
  Features features = SumOver(board.mover);
  const Features theirs = SumOver(board.opponent);
  for (int i = 0; i < kCodeVectors; ++i) Vectors(features)[i] -= Vectors(theirs)[i];
  return features;
}

inline Features AfterMove(const Features& before, Square move, Bitboard flips) {
  Features after = SumOver(flips);
  for (int i = 0; i < kCodeVectors; ++i) {
    // Subtracting one term at a time keeps every step within the range of a pattern's code.
    const CodeVector turned = Vectors(after)[i];
    Vectors(after)[i] = -Vectors(before)[i] - turned - turned - Vectors(kSquareFeatures[move])[i];
  }
  return after;
}

inline Features AfterPass(const Features& before) {
  Features after;
  for (int i = 0; i < kCodeVectors; ++i) Vectors(after)[i] = -Vectors(before)[i];
  return after;
}

// Never reaches a wipe-out's score, so that a real one is preferred.
inline Score Evaluate(const Weights& weights, const Features& features, int empties) {
  const int16_t* table = weights.tables[Weights::PhaseOf(empties)].data();
  int sum = weights.tempo[empties];
#pragma GCC unroll 46
  for (int i = 0; i < kPatternCount; ++i) {
    sum += (table + kPatterns[i].table_centre)[features.codes[i]];
  }
  return std::clamp(sum / (1 << Weights::kExtraBits), kDisc - kMaxScore, kMaxScore - kDisc);
}

}  // namespace brett::othello::BRETT_TARGET
BRETT_TARGET_END
