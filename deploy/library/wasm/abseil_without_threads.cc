// WASI has no threads, so Abseil's Cord and its spin lock do not compile for it. A Status holds a
// Cord only as a payload, which Footfall never sets, and a lone thread never waits for another. So
// the linker wants these functions, and nothing can reach them.
#include <cstdlib>

#include "absl/base/internal/spinlock_wait.h"
#include "absl/strings/cord.h"

namespace absl {
ABSL_NAMESPACE_BEGIN

void Cord::DestroyCordSlow() { std::abort(); }

Cord::operator std::string() const { std::abort(); }

void cord_internal::CordzInfo::MaybeTrackCordImpl(InlineData& /*cord*/, const InlineData& /*src*/,
                                                  MethodIdentifier /*method*/) {
  std::abort();
}

uint32_t base_internal::SpinLockWait(std::atomic<uint32_t>* /*word*/, int /*count*/,
                                     const SpinLockWaitTransition* /*transitions*/,
                                     SchedulingMode /*mode*/) {
  std::abort();
}

extern "C" void ABSL_INTERNAL_C_SYMBOL(AbslInternalSpinLockWake)(std::atomic<uint32_t>* /*word*/,
                                                                 bool /*all*/) {
  std::abort();
}

ABSL_NAMESPACE_END
}  // namespace absl
