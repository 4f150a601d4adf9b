// Adds up the time that all threads spend in each stage of a tick.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>

#include "core/world/stages.h"

namespace footfall {

class StageClock : public StageWatch {
 public:
  void Enter(TickStage stage) const override;

  // By its index in `kTickStageNames`.
  int64_t total_ns(size_t stage) const { return stages_ns_[stage]; }

 private:
  mutable std::array<std::atomic<int64_t>, kTickStageNames.size()> stages_ns_ = {};
};

}  // namespace footfall
