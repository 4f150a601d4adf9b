// Poses of a pose rig's bones, one creature at a time.
#pragma once

#include <cstdint>
#include <span>

#include "core/layers/clip.h"
#include "core/math/easing.h"
#include "core/math/rotation.h"
#include "core/rig/anatomy.h"

namespace footfall {

inline BoneFrame operator*(const BoneFrame& carrier, const BoneFrame& local) {
  return {carrier.turn * local.turn, carrier.offset + carrier.turn * local.offset};
}

inline BoneFrame Inverse(const BoneFrame& frame) {
  return {frame.turn.conjugate(), frame.turn.conjugate() * -frame.offset};
}

inline BoneFrame Mix(const BoneFrame& from, const BoneFrame& to, float share) {
  return {Mix(from.turn, to.turn, share), Mix(from.offset, to.offset, share)};
}

// What a pose's top joints are relative to.
enum class PoseSpace : uint8_t {
  kSkeleton,  // Its own, as in a clip. Level travel above the body is left out of the pose.
  kRoot,      // As in the poses that a tick gives.
};

// Reads a pose of seven floats a joint into each bone's frame against its carrier. It returns the
// travel that it has left out.
RootTravel ReadJoints(const Anatomy& anatomy, std::span<const float> joints,
                      std::span<BoneFrame> bones, PoseSpace space = PoseSpace::kSkeleton);

// Sets each bone's frame against the root, as far as `model` goes, given a function from a bone to
// its frame against its carrier.
void LocalToModel(const PoseRig& pose_rig, const auto& local_of, std::span<BoneFrame> model) {
  for (int bone = 0; bone < std::ssize(model); ++bone) {
    const int carrier = pose_rig.carriers[bone];
    model[bone] = carrier == kNoBone ? local_of(bone) : model[carrier] * local_of(bone);
  }
}

}  // namespace footfall
