#include "client/cli/bench/timed_crowd.h"

#include <algorithm>
#include <utility>

#include "core/local/grounded_world.h"
#include "core/status_macros.h"

namespace footfall {

TimedCrowd::TimedCrowd(BenchScene scene, const InstructionSet& lanes, int threads)
    : scene_(std::move(scene)), world_(lanes), encoder_(lanes), threads_(threads) {}

absl::Status TimedCrowd::Spawn() {
  scene_.NextTick(inputs_);
  for (const auto& spawn : inputs_.spawns) {
    inputs_.creatures.emplace_back(scene_.first_inputs.at(spawn.rig->id)).id = spawn.id;
  }
  FOOTFALL_RETURN_IF_ERROR(world_.Step(inputs_, outputs_, threads_));
  CastOnGround(*scene_.ground, outputs_.probes, inputs_.samples, threads_);
  return FirstFailure();
}

absl::Status TimedCrowd::Respawn(double share) {
  scene_.crowd.Observe(outputs_.poses);
  scene_.crowd.Respawn(share);
  return Spawn();
}

absl::Status TimedCrowd::Tick(BenchTotals& totals) {
  using Clock = std::chrono::steady_clock;
  scene_.crowd.Observe(outputs_.poses);
  scene_.NextTick(inputs_);
  const Clock::time_point start = Clock::now();
  FOOTFALL_RETURN_IF_ERROR(world_.Step(inputs_, outputs_, threads_));
  const Clock::time_point stepped = Clock::now();
  CastOnGround(*scene_.ground, outputs_.probes, inputs_.samples, threads_);
  const Clock::time_point answered = Clock::now();
  encoder_.Encode(outputs_.poses, threads_);
  totals.output += Clock::now() - answered;
  totals.ground += answered - stepped;
  totals.step += stepped - start;
  totals.probes += outputs_.probes.size();
  totals.footfalls += std::ranges::count(outputs_.events, EventType::kPlant, &Event::type);
  return FirstFailure();
}

absl::Status TimedCrowd::Tick(BenchClock& clock) {
  const auto timed = [&](BenchClock::ExtraStage extra_stage) {
    return [&, extra_stage](int count, absl::FunctionRef<void(int)> work) {
      clock.Run(extra_stage, threads_, count, work);
    };
  };
  scene_.crowd.Observe(outputs_.poses);
  scene_.NextTick(inputs_);
  FOOTFALL_RETURN_IF_ERROR(world_.Step(inputs_, outputs_, threads_, clock));
  CastOnGround(*scene_.ground, outputs_.probes, inputs_.samples,
               timed(BenchClock::ExtraStage::kProbesAnswered));
  encoder_.Encode(outputs_.poses, timed(BenchClock::ExtraStage::kEncoding));
  return FirstFailure();
}

absl::Status TimedCrowd::FirstFailure() const {
  return outputs_.failures.empty() ? absl::OkStatus() : outputs_.failures.front().status;
}

}  // namespace footfall
