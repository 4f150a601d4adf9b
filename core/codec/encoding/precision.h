// How finely each track of a rig is written, from the error that it causes on the skin.
#pragma once

#include <vector>

#include "core/rig/rig.h"

namespace footfall::codec {

inline constexpr float kMaxErrorM = 0.001f;
inline constexpr float kMaxErrorRad = Radians(0.5f);

// What one joint's error moves. A joint that rotates undoes its parent's error, so it ends a lever.
struct Leverage {
  Vec3 levers = Vec3::Zero();  // About each of its axes, in the skeleton's units.
  int rotating_above = 0;
  int rotating_below = 0;  // In the longest chain.
  int rotating_parent = kNoJoint;
  float stretch = 1;      // Of its translation, by the scales above it.
  float scale_lever = 0;  // Only of a scaled joint.
};

// It measures the skin once, and then serves creatures of any size.
class Precision {
 public:
  Precision(const Rig& rig, std::vector<int> awake);

  const std::vector<int>& awake() const { return awake_; }

  // For any joint or skin point, in the skeleton's units.
  float ToleranceAt(float scale) const;

  // For each track, and each one that a key can name.
  std::vector<Vec3> StepsAt(const Rig& rig, float scale) const;

 private:
  std::vector<int> awake_;
  std::vector<JointMotion> tracked_;
  std::vector<int> parents_first_;
  std::vector<Leverage> leverage_;
  float leg_length_;
};

}  // namespace footfall::codec
