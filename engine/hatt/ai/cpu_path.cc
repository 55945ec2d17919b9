#include "engine/hatt/ai/cpu_path.h"

#include "engine/support/target.h"

namespace brett::hatt {

BRETT_DECLARE_PER_TARGET(const CpuPath kCpuPath)  // In features.cc.

const CpuPath& PathFor([[maybe_unused]] Simd simd) { return BRETT_FOR_TARGET(simd, kCpuPath); }

}  // namespace brett::hatt
