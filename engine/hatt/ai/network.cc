#include "engine/hatt/ai/network.h"

namespace brett::hatt {

// Each is forward_pass.cc, compiled for one target.
namespace portable {
extern const ForwardPass kForwardPass;
}
namespace avx2 {
extern const ForwardPass kForwardPass;
}
namespace avx512 {
extern const ForwardPass kForwardPass;
}

ForwardPass ForwardPassFor([[maybe_unused]] Simd simd) {
#ifdef __x86_64__
  if (simd == Simd::kAvx2) return avx2::kForwardPass;
  if (simd == Simd::kAvx512) return avx512::kForwardPass;
#endif
  return portable::kForwardPass;
}

}  // namespace brett::hatt
