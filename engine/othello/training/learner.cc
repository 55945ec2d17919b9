#include "engine/othello/training/learner.h"

#include "engine/support/target.h"

namespace brett::othello {

BRETT_DECLARE_PER_TARGET(std::unique_ptr<Learner> NewCpuLearner(const Weights* start,
                                                                uint64_t seed))

std::unique_ptr<Learner> NewLearner([[maybe_unused]] Simd simd, const Weights* start,
                                    uint64_t seed) {
  return BRETT_FOR_TARGET(simd, NewCpuLearner)(start, seed);
}

}  // namespace brett::othello
