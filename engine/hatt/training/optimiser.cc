#include "engine/hatt/training/optimiser.h"

#include "engine/support/target.h"

namespace brett::hatt {

BRETT_DECLARE_PER_TARGET(std::unique_ptr<Optimiser> NewAdam(const CpuPath& path, Network& network))

std::unique_ptr<Optimiser> NewOptimiser(Simd simd, Network& network) {
  return BRETT_FOR_TARGET(simd, NewAdam)(PathFor(simd), network);
}

}  // namespace brett::hatt
