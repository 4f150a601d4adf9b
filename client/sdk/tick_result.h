// What one tick gives back, in memory of the caller's own.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/world/outputs.h"

namespace footfall {

// The fields are those of `CreaturePose`.
struct Pose {
  CreatureId id = 0;
  uint64_t rig = 0;  // Its hash.
  Root root;
  float scale = 1;
  std::vector<float> joints;  // `kFloatsPerJoint` for each, in the skeleton's order.
  std::vector<Vec3> scales;   // One for each of the rig's `scaled_joints`.
  Gait gait = Gait::kAuto;
  uint32_t planted_legs = 0;
  float missed_by_m = 0;
  bool cut = false;

  int joint_count() const { return static_cast<int>(joints.size()) / kFloatsPerJoint; }

  // Local to the parent. Top joints are relative to the root, before `scale`.
  Quat rotation(size_t joint) const { return Quat(&joints[joint * kFloatsPerJoint]); }
  Vec3 translation(size_t joint) const { return Vec3(&joints[joint * kFloatsPerJoint + 4]); }
};

// All but the failures are ordered by creature id, and one creature's events by time.
struct TickResult {
  uint64_t tick = 0;
  double time_s = 0;
  std::vector<Pose> poses;
  std::vector<Event> events;
  std::vector<Probe> probes;  // None if the world has ground of its own.
  std::vector<ControlResult> controls;
  std::vector<RootMotion> root_motions;
  std::vector<Failure> failures;
  std::optional<uint64_t> state_hash;
};

}  // namespace footfall
