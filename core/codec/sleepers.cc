#include "core/codec/sleepers.h"

#include <algorithm>

namespace footfall::codec {
namespace {

// What rounding leaves of a rest pose. It turns a lever of 100 m by less than half a millimetre.
constexpr float kStill = 1e-6f;

bool IsAtRest(const CreaturePose& pose, int joint) {
  const Transform& rest = pose.rig->rest_pose[joint];
  const Quat turn = rest.rotation.conjugate() * pose.joints.rotation(joint);
  if (turn.vec().squaredNorm() > kStill * kStill) return false;
  return !pose.rig->motion[joint].translates ||
         pose.joints.translation(joint).isApprox(rest.translation, kStill);
}

}  // namespace

Sleepers::Sleepers(const Rig& rig) {
  for (int joint = 0; joint < std::ssize(rig.motion); ++joint) {
    if (rig.motion[joint].idles) idlers_.push_back({joint});
  }
}

bool Sleepers::Watch(const CreaturePose& pose) {
  bool changed = false;
  for (auto& [joint, frames_left] : idlers_) {
    const bool was_awake = frames_left > 0;
    frames_left = IsAtRest(pose, joint) ? std::max(frames_left - 1, 0) : kFramesUntilSleep;
    changed |= was_awake != (frames_left > 0);
  }
  return changed;
}

std::vector<int> Sleepers::awake() const {
  std::vector<int> joints;
  for (const auto& [joint, frames_left] : idlers_) {
    if (frames_left > 0) joints.push_back(joint);
  }
  return joints;
}

}  // namespace footfall::codec
