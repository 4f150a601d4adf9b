// The shapes that hit tests see.
#pragma once

#include "core/math/types.h"
#include "core/skeleton/skeleton.h"

namespace footfall {

// A capsule in its joint's own space. With both ends in one place it is a sphere.
struct Hitbox {
  // What the radius grows by in the space that `from_joint` leads to. Stretching a bone along its
  // capsule makes that longer and no fatter.
  float RadiusScale(const Mat3& from_joint) const;

  int joint = kNoJoint;
  Vec3 start = Vec3::Zero();  // The centres of the two round ends.
  Vec3 end = Vec3::Zero();
  float radius = 0;
};

}  // namespace footfall
