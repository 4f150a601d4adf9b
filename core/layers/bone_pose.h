// Poses of a figure's bones, one creature at a time.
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

enum class RootTravelIs : uint8_t { kLeftOut, kKept };

// Reads a pose of seven floats a joint, in the skeleton's own space, into each bone's frame against
// its carrier. It returns the level travel of the joints above the body, if that is left out.
RootTravel ReadJoints(const Anatomy& anatomy, std::span<const float> joints,
                      std::span<BoneFrame> bones, RootTravelIs travel_is = RootTravelIs::kLeftOut);

// A bone's frame against the root, given a function from a bone to its frame against its carrier.
BoneFrame InModel(const Figure& figure, int bone, const auto& local_of) {
  BoneFrame frame = local_of(bone);
  while ((bone = figure.carriers[bone]) != kNoBone) frame = local_of(bone) * frame;
  return frame;
}

}  // namespace footfall
