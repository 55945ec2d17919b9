#include "engine/lab/othello/learner.h"

// Each is learner.cc, compiled for one target.
namespace brett::othello {
namespace portable {
std::unique_ptr<lab::Learner> NewCpuLearner(const Weights* start, uint64_t seed);
}
namespace avx2 {
std::unique_ptr<lab::Learner> NewCpuLearner(const Weights* start, uint64_t seed);
}
namespace avx512 {
std::unique_ptr<lab::Learner> NewCpuLearner(const Weights* start, uint64_t seed);
}
}  // namespace brett::othello

namespace brett::lab {

std::unique_ptr<Learner> NewLearner([[maybe_unused]] Simd simd, const othello::Weights* start,
                                    uint64_t seed) {
#ifdef __x86_64__
  if (simd == Simd::kAvx2) return othello::avx2::NewCpuLearner(start, seed);
  if (simd == Simd::kAvx512) return othello::avx512::NewCpuLearner(start, seed);
#endif
  return othello::portable::NewCpuLearner(start, seed);
}

}  // namespace brett::lab
