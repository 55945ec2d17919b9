#include "engine/othello/search/tree_search.h"

namespace brett::othello {

// Each is cpu_path.cc, compiled for one target.
namespace portable {
extern const CpuPath kCpuPath;
}
namespace avx2 {
extern const CpuPath kCpuPath;
}
namespace avx512 {
extern const CpuPath kCpuPath;
}
namespace neon {
extern const CpuPath kCpuPath;
}

const CpuPath& PathFor([[maybe_unused]] Simd simd) {
#ifdef __x86_64__
  if (simd == Simd::kAvx2) return avx2::kCpuPath;
  if (simd == Simd::kAvx512) return avx512::kCpuPath;
#elif defined(__aarch64__)
  if (simd == Simd::kNeon) return neon::kCpuPath;
#endif
  return portable::kCpuPath;
}

}  // namespace brett::othello
