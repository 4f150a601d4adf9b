// How high the trunk rides and how it tilts. It follows the ground under the feet, not the
// caller's root, whose height jumps at every stair.
#pragma once

#include "core/math/field_limits.h"
#include "core/math/spring.h"
#include "core/math/types.h"

namespace footfall {

// How far one end of the body is drawn down, so that its feet stay in reach.
template <typename Real>
struct PelvisDrop {
  void Visit(auto& field) {
    field("depth", depth_m);
    field("peak", peak_m);
  }

  Spring<Real> depth_m;
  Real peak_m = 0;  // The most that it has lately needed.
};

template <typename Real>
struct BasicTrunkPosture {
  void Visit(auto& field) {
    field("level", level_m);
    field("tilt", tilt);
    field("gradient", gradient, kSprungShare);
    field("crouch", crouch_m);
    field("front_sag", front_pelvis_drop);
    field("hind_sag", hind_pelvis_drop);
    field("tip", tip_rad);
    field("slump", slump_m);
  }

  Spring<Real> level_m;              // Of the ground under it, above the root, or 0 if steered.
  Spring<BasicVec3<Real>> gradient;  // The slope that the feet are climbing, in the world's frame.
  Spring<BasicVec3<Real>> tilt;  // The ground's rise along the root's x and z, where feet span it.
  Spring<Real> crouch_m;
  PelvisDrop<Real> front_pelvis_drop;
  PelvisDrop<Real> hind_pelvis_drop;

  Spring<BasicVec3<Real>> tip_rad;  // How shoves have turned it, about the root's level axes.
  Real slump_m = 0;                 // How far a steered body has sunk without footing.
};
using TrunkPosture = BasicTrunkPosture<float>;

// The plane that the body rides over, in the world's frame.
struct GroundPlane {
  Point point_m;
  Vec3 gradient;
};

// In the root's frame.
struct TrunkPose {
  Vec3 hips_m;
  Quat rotation;  // Of the line through the hips, about which the spine bends.
};

}  // namespace footfall
