// Brings LegalMoves and Flips for the instruction set being compiled into namespace BRETT_TARGET.
#pragma once

#include "engine/support/target.h"

#if defined(BRETT_TARGET_AVX512)
#include "engine/othello/kernels/avx512.h"
#elif defined(BRETT_TARGET_AVX2)
#include "engine/othello/kernels/avx2.h"
#elif defined(BRETT_TARGET_NEON)
#include "engine/othello/kernels/neon.h"
#else
#include "engine/othello/kernels/portable.h"
#endif
