#include "engine/othello/search/tree_search.h"

#include "engine/support/target.h"

namespace brett::othello {

BRETT_DECLARE_PER_TARGET(const CpuPath kCpuPath)  // In cpu_path.cc.

const CpuPath& PathFor([[maybe_unused]] Simd simd) { return BRETT_FOR_TARGET(simd, kCpuPath); }

}  // namespace brett::othello
