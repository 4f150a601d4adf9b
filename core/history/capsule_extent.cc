#include "core/history/capsule_extent.h"

namespace footfall {
namespace {

float GreatestScale(const Vec3& scale) { return scale.cwiseAbs().maxCoeff(); }

// From the root to a joint, along the bones.
struct BoneChain {
  float length = 0;
  float scale = 1;
  int scaled_joints = 0;
};

}  // namespace

ExtentMeter::ExtentMeter(const Rig& rig) {
  std::vector<BoneChain> chains(rig.skeleton.size());
  for (const int joint : rig.scaled_joints) {
    chains[joint].scaled_joints = 1;
    rest_scales_.push_back(GreatestScale(rig.rest_pose[joint].scale));
  }
  for (const int joint : ParentsFirst(rig.skeleton)) {
    const int parent = rig.skeleton.joints[joint].parent;
    const BoneChain above = parent == kNoJoint ? BoneChain() : chains[parent];
    const Transform& rest = rig.rest_pose[joint];
    const float length = rest.translation.norm();
    chains[joint] = {above.length + above.scale * length, above.scale * GreatestScale(rest.scale),
                     above.scaled_joints + chains[joint].scaled_joints};
    most_scaled_in_a_chain_ = std::max(most_scaled_in_a_chain_, chains[joint].scaled_joints);
    if (rig.motion[joint].translates) sliders_.push_back({joint, above.scale, length});
  }
  for (const Hitbox& box : rig.hitboxes) {
    const BoneChain& chain = chains[box.joint];
    const float own = std::max(box.start.norm(), box.end.norm()) + box.radius;
    rest_length_ = std::max(rest_length_, chain.length + chain.scale * own);
  }
}

CapsuleExtent ExtentMeter::Measure(const auto& pose, const auto& scale_of) const {
  CapsuleExtent extent = {.length = rest_length_};
  for (const Slider& slider : sliders_) {
    const float longer = pose.translation(slider.joint).norm() - slider.rest_length;
    extent.length += slider.parent_scale * std::max(longer, 0.0f);
  }
  float growth = 1;
  for (int i = 0; const float rest : rest_scales_) {
    growth = std::max(growth, GreatestScale(scale_of(i++)) / rest);
  }
  for (int i = 0; i < most_scaled_in_a_chain_; ++i) extent.stretch *= growth;
  return extent;
}

CapsuleExtent ExtentMeter::Measure(const Pose& pose) const {
  return Measure(pose, [&](int index) { return pose.scales[index]; });
}

CapsuleExtent ExtentMeter::Measure(const PoseView& pose) const {
  return Measure(pose, [&](int index) { return pose.scale(index); });
}

}  // namespace footfall
