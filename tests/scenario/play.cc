#include "tests/scenario/play.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <stdexcept>
#include <string>
#include <utility>

#include "core/world/world.h"
#include "tests/scenario/actor.h"
#include "tests/scenario/bits.h"

namespace footfall::scenario {
namespace {

// Equal rigs are one object, as a server would have them.
std::vector<Actor> CastActors(const std::vector<Scenario>& scenarios) {
  std::map<uint64_t, std::shared_ptr<const Rig>> rigs;
  std::vector<Actor> actors;
  actors.reserve(scenarios.size());
  for (const Scenario& scenario : scenarios) {
    const std::shared_ptr<const Rig> rig = scenario.creature.Build();
    actors.emplace_back(scenario, rigs.try_emplace(rig->id, rig).first->second);
  }
  return actors;
}

void ThrowUnlessFinite(const Trace& trace) {
  for (const Frame& frame : trace.frames) {
    for (int joint = 0; joint < trace.rig->skeleton.size(); ++joint) {
      if (frame.joints[joint].matrix().allFinite()) continue;
      throw std::runtime_error(trace.name + "'s " + trace.rig->skeleton.joints[joint].name +
                               " is not finite at tick " + std::to_string(frame.tick));
    }
  }
}

void ExpectSameBitsAfter(World& restored, const Recording& recording) {
  const uint64_t saved_at = restored.tick();
  TickOutputs outputs;
  for (size_t i = saved_at; i < recording.ticks.size(); ++i) {
    StepOrThrow(restored, recording.ticks[i], outputs);
    ASSERT_EQ(BitsOf(outputs), recording.bits[i])
        << "a world restored from tick " << saved_at << " went its own way at tick " << i + 1;
  }
  EXPECT_EQ(restored.StateHash(), recording.state_hash) << "restored from tick " << saved_at;
}

}  // namespace

void StepOrThrow(World& world, const TickInputs& tick, TickOutputs& outputs) {
  absl::Status status = world.Step(tick, outputs);
  if (status.ok() && !outputs.failures.empty()) status = outputs.failures.front().status;
  if (status.ok()) return;
  throw std::runtime_error("near tick " + std::to_string(world.tick()) + ": " + status.ToString());
}

Recording PlayTogether(const std::vector<Scenario>& scenarios, Seconds duration,
                       const Clock& clock) {
  std::vector<Actor> actors = CastActors(scenarios);
  Recording recording;
  World world;
  World restored;
  TickOutputs outputs;
  const Seconds dt = 1s / clock.rate_hz;
  for (Seconds time = 0s; time + dt / 2 < duration;) {
    const bool hitches = time >= clock.hitch_at && time - dt < clock.hitch_at;
    TickInputs& tick = recording.ticks.emplace_back();
    tick.dt_s = (hitches ? clock.hitch : dt).count();
    time += Seconds(tick.dt_s);
    for (Actor& actor : actors) actor.Write(time, tick);
    StepOrThrow(world, tick, outputs);
    for (Actor& actor : actors) actor.Read(tick, outputs);
    recording.bits.push_back(BitsOf(outputs));

    // There is most to forget while a probe is out, so the snapshot waits a while for one.
    const Seconds save_at = duration * (outputs.probes.empty() ? 0.6 : 0.4);
    if (restored.tick() == 0 && time >= save_at) {
      EXPECT_EQ(restored.Restore(world.Save(), world.rigs(), world.clips()).status(),
                absl::OkStatus());
    }
  }
  recording.state_hash = world.StateHash();
  for (Actor& actor : actors) ThrowUnlessFinite(recording.traces.emplace_back(actor.TakeTrace()));
  ExpectSameBitsAfter(restored, recording);
  return recording;
}

void ExpectSameBitsAtEveryWidth(const Recording& recording) {
  for (InstructionSet instruction_set : SupportedInstructionSets()) {
    instruction_set.narrower = nullptr;
    World world(instruction_set);
    TickOutputs outputs;
    for (size_t i = 0; i < recording.ticks.size(); ++i) {
      StepOrThrow(world, recording.ticks[i], outputs);
      ASSERT_EQ(BitsOf(outputs), recording.bits[i]) << instruction_set.name << ", tick " << i + 1;
    }
    EXPECT_EQ(world.StateHash(), recording.state_hash) << instruction_set.name;
  }
}

Trace Play(const Scenario& scenario, Seconds duration, const Clock& clock) {
  return std::move(PlayTogether({scenario}, duration, clock).traces.front());
}

}  // namespace footfall::scenario
