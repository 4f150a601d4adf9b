// What the tests of handovers and of detail ask for, and how they measure a pop.
#pragma once

#include <functional>

#include "tests/scenario/measures.h"
#include "tests/scenario/play.h"
#include "tests/support/game_pose.h"

namespace footfall::scenario {

inline Script Handing(const Handover& handover) {
  return [=](const Cue& cue) { cue.input.handovers.push_back(handover); };
}

inline Script Sending(const std::function<GamePose(Seconds)>& pose, Seconds from, Seconds to) {
  return [=](const Cue& cue) {
    if (cue.time > from && cue.time - Seconds(cue.tick.dt_s) <= to) {
      cue.input.pose = pose(cue.time).Floats();
    }
  };
}

// The game has the joints between those times, and sends a pose in each tick.
inline Scenario Lent(const Scenario& scenario, const JointMask& mask,
                     const std::function<GamePose(Seconds)>& pose, Seconds from, Seconds to,
                     float blend_s = 0.25f) {
  return scenario.At(from, Handing({mask, true, blend_s}))
      .At(to, Handing({mask, false, blend_s}))
      .EachTick(Sending(pose, from, to));
}

inline Script AtDetail(DetailLevel level) {
  return [=](const Cue& cue) { cue.input.detail = level; };
}

// On its side, away from its root, and turned by `yaw_rad`.
inline GamePose LyingDown(const Creature& creature, double yaw_rad = 0) {
  const auto height_m = static_cast<float>(creature.PlaceOf("pelvis").y());
  return GamePose(creature.skeleton)
      .Turn("pelvis", Vec3::UnitZ(), 90_deg)
      .Turn("pelvis", Vec3::UnitY(), yaw_rad)
      .Move("pelvis", Vec3(-0.5f, -0.7f, 0.2f) * height_m);
}

// The largest third difference of any joint's place: a snap of d in one tick reads 2 d.
inline Measurement WorstJolt(const Trace& trace, int first_joint = 0) {
  Measurement worst;
  for (size_t i = 3; i < trace.frames.size(); ++i) {
    for (int joint = first_joint; joint < trace.rig->skeleton.size(); ++joint) {
      const auto ago = [&](size_t ticks) { return trace.frames[i - ticks].At(joint); };
      worst.KeepMost((ago(0) - 3 * ago(1) + 3 * ago(2) - ago(3)).norm(), trace,
                     trace.rig->skeleton.joints[joint].name, trace.frames[i]);
    }
  }
  return worst;
}

// `changed` gets at least `apart_m` from `plain`, and adds under a twentieth of the jolt that
// snapping there would.
inline void ExpectNoPop(const Trace& changed, const Trace& plain, double apart_m) {
  const Measurement apart = WorstDifference(changed, plain);
  EXPECT_THAT(apart, IsOver(apart_m));
  EXPECT_THAT(WorstJolt(changed), IsUnder(WorstJolt(plain).value + 2 * apart.value / 20));
}

}  // namespace footfall::scenario
