// Seamless loops of a creature's own motion on the spot, for an engine's blend tree.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "core/history/pose.h"

namespace footfall {

inline constexpr double kMaxCycleRateHz = 1000;
inline constexpr int kMaxCycleFrames = 2048;

// How a root moves, in its own frame.
struct SteadyMotion {
  Vec3 velocity_mps = Vec3::Zero();
  float turn_radps = 0;
};

struct FootMarker {
  int leg = 0;
  bool plants = false;  // Otherwise it lifts.
  float time_s = 0;
};

// It starts in the middle of the hindmost left foot's stance.
struct GaitCycle {
  std::string name;
  SteadyMotion motion;  // At which its feet hold.
  float duration_s = 0;
  std::vector<FootMarker> markers;  // In order of time.
  // Evenly spaced, and the last is the first again. There are at least 17, and at most one more
  // than `kMaxCycleFrames`.
  std::vector<Pose> frames;
};

// The same rig without what never repeats: its variety, idling and wandering gaze.
absl::StatusOr<std::shared_ptr<const Rig>> RepeatingRig(const Rig& rig);

// One loop of such a rig.
absl::StatusOr<GaitCycle> BakeCycle(const std::shared_ptr<const Rig>& rig, float scale,
                                    const SteadyMotion& motion, double rate_hz);

// "idle", each gait, "backward", "strafe_left", "strafe_right", "turn_left" and "turn_right", at
// about `rate_hz` frames a second. The rig has legs, and is in the core's convention.
absl::StatusOr<std::vector<GaitCycle>> BakeCycles(const Rig& rig, float scale, double rate_hz);

}  // namespace footfall
