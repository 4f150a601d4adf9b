// The rest pose, stood on the root's origin with +Y up and +Z forward.
#pragma once

#include <vector>

#include "core/rig/build/parts.h"
#include "core/rig/spec/rig_spec.h"
#include "core/skeleton/skeleton.h"

namespace footfall {

struct Rest {
  Vec3 position(int joint) const { return model[joint].translation(); }
  std::vector<Vec3> Skin(int joint) const;
  std::vector<Vec3> SkinUnder(int top) const;    // With that of `top` itself.
  std::vector<Vec3> JointsUnder(int top) const;  // Likewise.

  const Skeleton* skeleton = nullptr;
  Quat from_skeleton = Quat::Identity();
  std::vector<Transform> local;
  std::vector<Affine> model;
};

// `spec` has its axes. The hips end up over the origin, and the lowest sole on it.
Rest StandUp(const Skeleton& skeleton, const RigSpec& spec, const Parts& parts);

// The skin that a leg stands on: its foot's if that has any, or else its last bone's.
struct FootSkin {
  std::vector<Vec3> points;
  bool lies_flat = true;  // Whether it follows the foot joint, and so can lie with the ground.
};
FootSkin FindFootSkin(const Rest& rest, const LegParts& leg);

// The joints of a leg's foot and toes.
std::vector<Vec3> FootJoints(const Rest& rest, const LegParts& leg);

// From the hip to the foot, along the bones.
float ChainLength(const Rest& rest, const std::vector<int>& joints);

// The point that is farthest along `direction`. There is at least one.
Vec3 Farthest(const std::vector<Vec3>& points, const Vec3& direction);
Vec3 FarthestFrom(const std::vector<Vec3>& points, const Vec3& base);  // Likewise.

}  // namespace footfall
