// A bound on how far a creature's capsules are from its root, whichever way its joints turn.
#pragma once

#include <algorithm>
#include <vector>

#include "core/history/pose.h"

namespace footfall {

// It has two factors, so that the greater of each bounds every blend of two poses.
struct CapsuleExtent {
  float radius() const { return length * stretch; }
  CapsuleExtent Or(const CapsuleExtent& other) const {
    return {std::max(length, other.length), std::max(stretch, other.stretch)};
  }

  float length = 0;   // Before the creature's scale, with each joint's scale at rest.
  float stretch = 1;  // The most that scaled joints multiply that by.
};

// Measures the poses of one rig, of which it reads only the joints that translate or scale.
class ExtentMeter {
 public:
  explicit ExtentMeter(const Rig& rig);

  CapsuleExtent Measure(const Pose& pose) const;
  CapsuleExtent Measure(const PoseView& pose) const;

 private:
  struct Slider {
    int joint;
    float parent_scale;
    float rest_length;
  };

  CapsuleExtent Measure(const auto& pose, const auto& scale_of) const;

  float rest_length_ = 0;
  std::vector<Slider> sliders_;
  std::vector<float> rest_scales_;  // Of the rig's `scaled_joints`.
  int most_scaled_in_a_chain_ = 0;
};

}  // namespace footfall
