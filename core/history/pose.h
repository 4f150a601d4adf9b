// A pose that outlives its tick.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "core/world/outputs.h"

namespace footfall {

// A `CreaturePose` that owns its joints.
struct Pose {
  CreatureId id = 0;
  std::shared_ptr<const Rig> rig;
  Root root;
  float scale = 1;
  std::vector<float> joints;  // `kFloatsPerJoint` for each, in the skeleton's order.
  std::vector<Vec3> scales;   // One for each of the rig's `scaled_joints`.
  Gait gait = Gait::kAuto;
  uint32_t planted_legs = 0;
  float missed_by_m = 0;  // The codec does not carry it.
  bool cut = false;

  int joint_count() const { return static_cast<int>(joints.size()) / kFloatsPerJoint; }

  // Local to the parent. Top joints are relative to the root, before `scale`.
  Quat rotation(size_t joint) const { return Quat(&joints[joint * kFloatsPerJoint]); }
  Vec3 translation(size_t joint) const { return Vec3(&joints[joint * kFloatsPerJoint + 4]); }

  // Copies all but the rig, into the memory that it has.
  void Assign(const CreaturePose& solved);

  void AddJoint(const Quat& rotation, const Vec3& translation) {
    joints.insert(joints.end(), rotation.coeffs().begin(), rotation.coeffs().end());
    joints.insert(joints.end(), translation.begin(), translation.end());
  }
};

// Every creature at the end of one tick.
struct PosedTick {
  uint64_t tick = 0;
  double time_s = 0;
  std::vector<Pose> poses;          // Ordered by id.
  std::vector<Platform> platforms;  // Likewise.

  // Null if there is no such creature.
  const Pose* Find(CreatureId id) const;
};

// The pose `share` of the way from `from` to `to`, turning the short way round. Across a cut or a
// change of rig or platform there is nothing between the two, and `from` holds until `share` is 1.
Pose Blend(const Pose& from, const Pose& to, float share);

}  // namespace footfall
