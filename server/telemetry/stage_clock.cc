#include "server/telemetry/stage_clock.h"

#include <chrono>

namespace footfall {

void StageClock::Enter(TickStage stage) const {
  thread_local TickStage current = TickStage::kNone;
  thread_local std::chrono::steady_clock::time_point since;
  const auto now = std::chrono::steady_clock::now();
  if (current != TickStage::kNone) {
    stages_ns_[static_cast<int>(current)].fetch_add(std::chrono::nanoseconds(now - since).count(),
                                                    std::memory_order_relaxed);
  }
  current = stage;
  since = now;
}

}  // namespace footfall
