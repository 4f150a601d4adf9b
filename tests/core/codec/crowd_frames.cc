#include "tests/core/codec/crowd_frames.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "client/assets/model.h"
#include "client/cli/scene/crowd.h"
#include "core/world/world.h"

namespace footfall {

std::shared_ptr<const Rig> BuiltinRig(const std::string& name) {
  return std::make_shared<const Rig>(BuildRig(LoadModel(name).value().skeleton, {}).value());
}

void WatchCrowd(const std::shared_ptr<const Rig>& rig, int creatures, double seconds,
                const std::function<void(const CreaturePose&)>& visit) {
  constexpr int kTicksPerFrame = Crowd::kRateHz / 30;
  Crowd crowd(rig, creatures);
  const std::unique_ptr<Ground> ground = BuildGround(crowd.Terrain()).value();
  World world;
  TickInputs inputs;
  TickOutputs outputs;
  for (int tick = 0; tick < seconds * Crowd::kRateHz; ++tick) {
    crowd.NextTick(inputs);
    ASSERT_EQ(world.Step(inputs, outputs), absl::OkStatus());
    inputs.samples.clear();
    for (const Probe& probe : outputs.probes) inputs.samples.push_back(ground->Cast(probe));
    if (tick % kTicksPerFrame == 0) std::ranges::for_each(outputs.poses, visit);
  }
}

}  // namespace footfall
