// Adds up the time that all threads spend in each stage of a tick.
#pragma once

#include <array>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "core/world/world.h"

namespace footfall {

class StageClock : public StageWatch {
 public:
  // What follows the world's own stages.
  enum class Chore : uint8_t { kProbesAnswered, kEncoding };

  void Enter(TickStage stage) const override;

  // Runs tasks as `threads` does, and charges their time to the chore.
  void Run(Chore chore, ParallelFor threads, int count, absl::FunctionRef<void(int)> work);

  // Each name with its nanoseconds, in the order of the tick.
  std::vector<std::pair<std::string, double>> Totals() const;

 private:
  using Clock = std::chrono::steady_clock;
  using Total = std::atomic<int64_t>;

  static void Charge(Total& total_ns, Clock::duration time);

  mutable std::array<Total, kTickStageNames.size()> stages_ns_ = {};
  std::array<Total, 2> chores_ns_ = {};
};

}  // namespace footfall
