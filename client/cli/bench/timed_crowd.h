// A scene in a world of its own, with the clock on everything but the making of inputs.
#pragma once

#include <chrono>
#include <cstddef>

#include "absl/status/status.h"
#include "client/cli/bench/bench_clock.h"
#include "client/cli/bench/bench_scene.h"
#include "client/cli/bench/timed_viewer.h"
#include "core/codec/encoder.h"
#include "core/world/world.h"
#include "server/thread_pool.h"

namespace footfall {

struct BenchTotals {
  using Nanoseconds = std::chrono::duration<double, std::nano>;
  Nanoseconds step{};
  Nanoseconds ground{};
  Nanoseconds output{};
  size_t probes = 0;
  size_t footfalls = 0;
};

class TimedCrowd {
 public:
  TimedCrowd(BenchScene scene, const InstructionSet& lanes, int threads);

  // Creatures get their first inputs in the tick that spawns them, so that nothing has to ease.
  absl::Status Spawn();
  absl::Status Respawn(double share);

  // Times the step, the probes and the encoding, each as a whole.
  absl::Status Tick(BenchTotals& totals);

  // Times each stage.
  absl::Status Tick(BenchClock& clock);

  // Has a viewer follow the last tick.
  absl::Status Show(TimedViewer& viewer) { return viewer.Follow(outputs_, inputs_.dt_s, threads_); }

  const World& world() const { return world_; }

 private:
  absl::Status FirstFailure() const;

  BenchScene scene_;
  World world_;
  PoseEncoder encoder_;
  ThreadPool threads_;
  TickInputs inputs_;
  TickOutputs outputs_;
};

}  // namespace footfall
