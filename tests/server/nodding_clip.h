#pragma once

#include <cmath>

#include "core/rig/rig.h"
#include "core/skeleton/clip_source.h"

namespace footfall {

// The head turns by `angle_rad` over one second, and passes the marker "halfway".
inline ClipSource Nodding(const Rig& rig, float angle_rad = 0.5f) {
  const Quat rest =
      rig.skeleton.joints[*FindJoint(rig.skeleton, rig.spec.head)].rest_local.rotation;
  return {
      .name = "nod",
      .tracks = {{.joint = rig.spec.head,
                  .rotation_times_s = {0, 1},
                  .rotations = {rest, rest * Quat(Eigen::AngleAxisf(angle_rad, Vec3::UnitX()))}}},
      .markers = {{"halfway", 0.51f}}};
}

}  // namespace footfall
