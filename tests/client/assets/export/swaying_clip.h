#pragma once

#include "client/assets/glb_writer.h"

namespace footfall {

// One second in which the root walks and turns a full circle, and each joint bends by `sway_rad`.
inline BakedClip SwayingClip(const Model& model, float sway_rad = 0.1f) {
  constexpr int kRateHz = 10;
  BakedClip clip;
  for (const Joint& joint : model.skeleton.joints) clip.rest_pose.push_back(joint.rest_local);
  for (int i = 0; i <= kRateHz; ++i) {
    const float time_s = static_cast<float>(i) / kRateHz;
    ClipFrame frame = {time_s, {0, 0, time_s}, std::remainder(2 * kPi * time_s, 2 * kPi)};
    for (const Transform& rest : clip.rest_pose) {
      const Quat bent = rest.rotation * Quat(Eigen::AngleAxisf(sway_rad * time_s, Vec3::UnitX()));
      frame.joints.insert(frame.joints.end(), bent.coeffs().begin(), bent.coeffs().end());
      frame.joints.insert(frame.joints.end(), rest.translation.begin(), rest.translation.end());
    }
    clip.frames.push_back(std::move(frame));
  }
  return clip;
}

}  // namespace footfall
