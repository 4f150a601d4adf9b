// How a body gives where it was struck, and springs back.
#pragma once

#include <vector>

#include "core/locomotion/substep.h"
#include "core/math/field_limits.h"
#include "core/math/spring.h"
#include "core/rig/rig.h"
#include "core/skeleton/skeleton.h"

namespace footfall {

// Where a blow to the bone is taken to land: at rest, and in the skeleton's units.
Vec3 MiddleOf(const Rig& rig, int bone);

struct Flinch {
  void Recover(const ScaledBody& body, float dt_s);

  void Visit(auto& field) {
    field("bone", bone, Within{0, kMaxJoints});
    field("push", push_m);
  }

  int bone = 0;
  Spring<Vec3> push_m;  // How far the bone's middle would go, in the root's axes.
};

struct Flinches {
  // Of a bone that may have none yet.
  Flinch& At(int bone);

  // `jolt_mps` is what the blow does to the whole body's velocity, in the root's axes.
  void Strike(int bone, const Vec3& jolt_mps, const ScaledBody& body);

  // Returns whether any is left.
  bool Recover(const ScaledBody& body, float dt_s);

  void Visit(auto& field) { field("bones", bones, kMaxJoints); }

  std::vector<Flinch> bones;
  uint32_t strikes = 0;  // Only replication reads it.
};

}  // namespace footfall
