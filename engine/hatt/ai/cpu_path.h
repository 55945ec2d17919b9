// The door into the code that is compiled once for each instruction set.
#pragma once

#include "engine/core/simd.h"
#include "engine/hatt/ai/features.h"

namespace brett::hatt {

struct CpuPath {
  // The position is unfinished, and its die is ignored.
  void (*describe)(const Setup& setup, const Position& position, const Seating& seating,
                   int patience, Inputs& out);
  void (*run)(const Network& network, const Inputs& inputs, Activations& out);
};

// The CPU must support `simd`.
const CpuPath& PathFor(Simd simd);

}  // namespace brett::hatt
