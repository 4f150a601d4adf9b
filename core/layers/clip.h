// A clip, checked once and built for one rig. All the creatures that play it share this one copy.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "core/rig/rig.h"
#include "core/skeleton/clip_source.h"

namespace footfall {

// A bone against its carrier, in the root's axes and the skeleton's units.
struct BoneFrame {
  void Visit(auto& field) {
    field("turn", turn.coeffs());
    field("offset", offset);
  }

  Quat turn = Quat::Identity();
  Vec3 offset = Vec3::Zero();
};

// How far a clip's root has gone over the level, in the skeleton's units.
struct RootTravel {
  Vec3 shift = Vec3::Zero();
  float yaw_rad = 0;
};

// Bit i is leg i.
struct ClipContacts {
  uint32_t may_stand = 0;
  uint32_t stands = 0;  // In the middle of a stance.
};

struct Clip {
  size_t bytes() const { return frames.size() * sizeof(BoneFrame); }

  // Without what is for the simulation alone.
  Clip Summary() const { return {id, rig, name, duration_s, markers, speed}; }

  uint64_t id = 0;  // The hash of the rig's id and the source.
  uint64_t rig = 0;
  std::string name;
  float duration_s = 0;
  std::vector<ClipMarker> markers;  // As given.
  float speed = 0;  // At which its feet do not slide, in the skeleton's units each second.

  // The rest is for the simulation alone.
  std::vector<float> times_s;
  std::vector<BoneFrame> frames;  // Every bone at the first time, then at the next, and so on.
  std::vector<RootTravel> root;   // At each time. It has been taken out of the frames.
  Vec3 drift = Vec3::Zero();      // The body's own travel, which is taken out when the clip loops.
  Vec3 way = Vec3::UnitZ();       // In which it walks, in the root's frame.
  float stance_phase = 0;         // The share of the clip at which the first leg is in mid-stance.
  std::vector<ClipContacts> contacts;  // At evenly spaced times, if it has a speed.
};

// Errors name the field, and every joint that the skeleton lacks.
absl::StatusOr<Clip> BuildClip(const Rig& rig, const ClipSource& source);

// The joints that the clip moves and the rig only turns. `BuildClip` refuses those, so list them in
// the spec's `layers.translating_joints`.
std::vector<std::string> JointsToTranslate(const Rig& rig, const ClipSource& source);

}  // namespace footfall
