// Small motions that are added to a creature's pose. A turn is about the creature's left, then its
// up, then its forward, as X, Y and Z, in degrees.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/math/types.h"

namespace footfall {

struct TurnKey {
  float at = 0;
  Vec3 turn_deg = Vec3::Zero();
};

// Keys are in order and joined by straight lines, and the last leads back to the first.
struct TurnTrack {
  std::string joint;
  std::vector<TurnKey> keys;
};

struct JointTurn {
  std::string joint;
  Vec3 turn_deg = Vec3::Zero();
};

// One pose of a blend space, for feet that are low, or high, in one direction.
struct LeanPose {
  float direction_deg = 0;  // From forward towards the left.
  std::vector<JointTurn> turns;
  std::optional<Vec3> shift_legs;  // Of the body.
};

struct NoiseSpec {
  std::string joint;
  Vec3 amplitude_deg = Vec3::Zero();  // At rest.
  std::optional<float> frequency_hz;
  std::optional<int> octaves;       // Each is twice as quick, and half as large, as the last.
  std::optional<float> speed_gain;  // The amplitude grows by this many times itself in a run.
};

struct LayersSpec {
  // The body's turn for each leg length by which its left feet are ahead of its right feet.
  std::optional<Vec3> wiggle_deg;
  std::vector<LeanPose> lean_down;
  std::vector<LeanPose> lean_up;
  std::optional<float> full_lean_legs;  // How far low or high the feet are for a whole lean.
  std::vector<NoiseSpec> noise;
  // Joints that clips move as well as turn, beyond those that the rig already moves.
  std::vector<std::string> translating_joints;
};

}  // namespace footfall
