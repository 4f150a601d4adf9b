// Times the stages of the world, and the extra stages that follow them in a whole tick.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "core/world/world.h"
#include "server/telemetry/stage_clock.h"

namespace footfall {

class BenchClock : public StageClock {
 public:
  enum class ExtraStage : uint8_t { kProbesAnswered, kEncoding };

  // Runs tasks as `threads` does, and charges their time to the extra stage.
  void Run(ExtraStage extra_stage, ParallelFor threads, int count,
           absl::FunctionRef<void(int)> work);

  // Each name with its nanoseconds, in the order of the tick.
  std::vector<std::pair<std::string, double>> Totals() const;

 private:
  std::array<std::atomic<int64_t>, 2> extra_stages_ns_ = {};
};

}  // namespace footfall
