// Runs the AVX-512 kernels' logic with AVX2, for CPUs on which kernels_test.cc cannot reach them.
#define BRETT_TARGET_AVX2
#define BRETT_EMULATE_AVX512

#include <gtest/gtest.h>

#include "engine/core/simd.h"
#include "engine/support/target.h"
#include "tests/engine/othello/boards.h"

// A namespace of its own, or the linker would take these kernels for the real AVX2 ones.
#undef BRETT_TARGET
#define BRETT_TARGET emulated
#include "engine/othello/kernels/avx512.h"

namespace brett::othello {
namespace {

TEST(Avx512LogicTest, AgreesWithTheReference) {
  if (SupportedSimd().size() == 1) GTEST_SKIP() << "this CPU lacks AVX2";
  ExpectReferenceRules(emulated::LegalMoves, emulated::Flips);
}

}  // namespace
}  // namespace brett::othello
